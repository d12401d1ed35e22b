package io.trailgate.postgres.source;

import io.trailgate.core.Findings;
import io.trailgate.postgres.catalog.Index;
import io.trailgate.postgres.catalog.Table;
import io.trailgate.postgres.session.Session;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * A table's replica identity before we set it to FULL. Captures and TRANDATA record it, and the last to go restores it.
 *
 * @param kind its {@code relreplident}
 * @param index the OID of its identity's index, or 0
 */
record FormerIdentity(long table, char kind, long index) {
    /** The publications, as {@code p}, under which the updates and deletes of a table need an identity. */
    static final String PUBLISHERS = """
            SELECT DISTINCT pubname FROM pg_publication p, pg_get_publication_tables(p.pubname::text) t
            WHERE (pubupdate OR pubdelete)
              AND t.relid IN (SELECT ?::oid UNION SELECT relid FROM pg_partition_ancestors(?::oid))
            """;

    private static final Pattern RECORDED = Pattern.compile("(\\d+)=([dni]):(\\d+)");

    static FormerIdentity of(Table table) {
        return new FormerIdentity(
                table.relation().oid(),
                table.identity(),
                table.indexes().stream()
                        .filter(Index::replicaIdentity)
                        .mapToLong(Index::oid)
                        .sum());
    }

    /** By table, all that the texts record. */
    static Map<Long, FormerIdentity> in(List<String> texts) {
        Map<Long, FormerIdentity> records = new TreeMap<>();
        texts.stream()
                .flatMap(text -> RECORDED.matcher(text).results())
                .map(found -> new FormerIdentity(
                        Long.parseLong(found.group(1)), found.group(2).charAt(0), Long.parseLong(found.group(3))))
                .forEach(former -> records.put(former.table(), former));
        return records;
    }

    static Map<Long, FormerIdentity> ofAllCaptures(Session session) {
        return in(
                session.values(
                        "SELECT obj_description(oid, 'pg_publication') FROM pg_publication WHERE starts_with(pubname, 'trailgate_')"));
    }

    static String setting(String table, String identity) {
        return "ALTER TABLE ONLY " + table + " REPLICA IDENTITY " + identity;
    }

    /** Returns false if the table must stay as it is, because a publication needs that. */
    boolean restore(Session session, Consumer<String> report) {
        for (String name :
                session.values("SELECT oid::regclass FROM pg_class WHERE oid = ?::oid AND relreplident = 'f'", table)) {
            List<String> users = session.values(PUBLISHERS, table, table);
            if (!users.isEmpty()) {
                report.accept("Left REPLICA IDENTITY FULL on " + name + ", since publication " + Findings.list(users)
                        + " needs it.");
                return false;
            }
            String identity = kind == 'd'
                    ? "DEFAULT"
                    : session.values("SELECT quote_ident(relname) FROM pg_class WHERE oid = ?::oid", index).stream()
                            .filter(found -> kind == 'i')
                            .map(found -> "USING INDEX " + found)
                            .findFirst()
                            .orElse("NOTHING");
            SetUp.briefly(session, name, setting(name, identity));
            report.accept("Restored REPLICA IDENTITY " + identity + " on " + name + ".");
        }
        return true;
    }

    @Override
    public String toString() {
        return table + "=" + kind + ":" + index;
    }
}
