package io.trailgate.postgres.source;

import io.trailgate.core.Findings;
import io.trailgate.core.Problem;
import io.trailgate.postgres.catalog.Index;
import io.trailgate.postgres.catalog.Storage;
import io.trailgate.postgres.catalog.Table;
import io.trailgate.postgres.session.Session;
import io.trailgate.postgres.session.Sql;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * A capture's publication, and the replica identities that it needs. The publication's comment records each identity as
 * it was, in the transaction that changes it, so that it can be restored whatever becomes of the home folder. It also
 * records each table's storage as last found harmless, so that this shares the fate of the catalog that it describes.
 */
final class Publication {
    private static final String COMMENT = "Made by Trailgate (format 1). Replica identities to restore:";
    private static final Pattern RECORDED = Pattern.compile("(\\d+)=([dni]):(\\d+)");
    private static final Pattern CLEARED = Pattern.compile(" (\\d+)@(\\d+/\\d+/\\d+)");

    /** The application's statements queue behind ours, so ours give up quickly. */
    private static final String LOCK_TIMEOUT = "1500ms";

    private static final int ATTEMPTS = 5;

    /** If any event trigger exists, the server keeps a copy of the whole statement for each table in it. */
    private static final int TABLES_PER_STATEMENT = 100;

    /** Keeps one capture from restoring an identity on which another is just coming to rely. */
    private static final String SET_UP_LOCK = "hashtext('trailgate set-up')";

    private final Session session;
    private final String name;

    Publication(Session session, String name) {
        this.session = session;
        this.name = name;
    }

    void publish(List<Table> tables, Consumer<String> report) {
        exclusively(() -> addTables(tables, report));
    }

    private void addTables(List<Table> tables, Consumer<String> report) {
        if (!exists()) {
            // From 18 on, updates fail if the identity holds a generated column that is not published.
            session.execute("CREATE PUBLICATION " + Sql.name(name)
                    + (session.version() >= 18 ? " WITH (publish_generated_columns = stored)" : ""));
        }
        if (Guard.allowed(session) && !Guard.exists(session, name)) {
            briefly("the catalog", Guard.creation(name));
        }
        // Taking over other captures' records lets the last one to go restore a shared table.
        Map<Long, String> everyones = recorded("starts_with(pubname, ?)", "trailgate_");
        Map<Long, String> ours = recorded("pubname = ?", name);
        for (Table table : tables) {
            long oid = table.relation().oid();
            if (everyones.containsKey(oid)) {
                ours.put(oid, everyones.get(oid));
            }
        }
        for (Table table : tables) {
            if (!table.identified()) {
                long index = table.indexes().stream()
                        .filter(Index::replicaIdentity)
                        .mapToLong(Index::oid)
                        .sum();
                ours.put(table.relation().oid(), table.relation().oid() + "=" + table.identity() + ":" + index);
                briefly(table.name().toString(), setIdentity(Sql.name(table.name()), "FULL") + "; " + comment(ours));
                report.accept("Set REPLICA IDENTITY FULL on " + table.name() + ".");
            }
        }
        // Partitions are listed one by one: a later one would otherwise be published before it has an identity.
        StringBuilder statements = new StringBuilder();
        for (int from = 0; from < tables.size(); from += TABLES_PER_STATEMENT) {
            statements.append("ALTER PUBLICATION " + Sql.name(name) + (from == 0 ? " SET" : " ADD") + " TABLE "
                    + Sql.only(tables.stream()
                            .skip(from)
                            .limit(TABLES_PER_STATEMENT)
                            .map(Table::name)
                            .toList()) + "; ");
        }
        briefly("the tables to publish", statements + comment(ours));
    }

    void withdraw(Consumer<String> report) {
        if (exists()) {
            exclusively(() -> drop(report));
        }
        if (Guard.exists(session, name)) {
            briefly("event trigger " + name, Guard.removal(name));
            report.accept("Dropped event trigger " + name + " and its schema.");
        }
    }

    /** The lock must not outlast a failure: the undoing that follows takes it on another connection. */
    private void exclusively(Runnable work) {
        session.execute("SELECT pg_advisory_lock(" + SET_UP_LOCK + ")");
        try {
            work.run();
        } finally {
            session.execute("SELECT pg_advisory_unlock(" + SET_UP_LOCK + ")");
        }
    }

    private void drop(Consumer<String> report) {
        // With an identity restored first, the application's updates would fail until the publication is gone.
        briefly("publication " + name, "ALTER PUBLICATION " + Sql.name(name) + " SET (publish = '')");
        recorded("pubname = ?", name).values().forEach(record -> restore(record, report));
        briefly("publication " + name, "DROP PUBLICATION " + Sql.name(name));
        report.accept("Dropped publication " + name + ".");
    }

    private void restore(String record, Consumer<String> report) {
        String[] was = record.split("[=:]", -1);
        for (String table : session.values(
                "SELECT oid::regclass FROM pg_class WHERE oid = ?::oid AND relreplident = 'f'", was[0])) {
            List<String> users = session.values("""
                    SELECT pubname FROM pg_publication p, pg_get_publication_tables(p.pubname::text) t
                    WHERE (pubupdate OR pubdelete)
                      AND t.relid IN (SELECT ?::oid UNION SELECT relid FROM pg_partition_ancestors(?::oid))
                    """, was[0], was[0]);
            if (!users.isEmpty()) {
                report.accept("Left REPLICA IDENTITY FULL on " + table + ", since publication " + Findings.list(users)
                        + " needs it.");
                continue;
            }
            String identity = was[1].equals("d")
                    ? "DEFAULT"
                    : session.values("SELECT quote_ident(relname) FROM pg_class WHERE oid = ?::oid", was[2]).stream()
                            .filter(index -> was[1].equals("i"))
                            .map(index -> "USING INDEX " + index)
                            .findFirst()
                            .orElse("NOTHING");
            briefly(table, setIdentity(table, identity));
            report.accept("Restored REPLICA IDENTITY " + identity + " on " + table + ".");
        }
    }

    /** Changes if the publication is altered or re-created, or a table leaves it, even for a moment. */
    String fingerprint() {
        return session.value("""
                SELECT min(concat_ws('-', p.oid, p.xmin,
                                     (SELECT count(*) || '-' || sum(r.oid::int8) FROM pg_publication_rel r WHERE prpubid = p.oid)))
                FROM pg_publication p WHERE pubname = ?
                """, name);
    }

    /** By OID, for the tables whose storage has changed harmlessly since the set-up. */
    Map<Long, Storage> clearedStorage() {
        Map<Long, Storage> cleared = new TreeMap<>();
        CLEARED.matcher(currentComment())
                .results()
                .forEach(found -> cleared.put(Long.valueOf(found.group(1)), Storage.parse(found.group(2))));
        return cleared;
    }

    /** Does nothing while another is writing comments, or for a role that may not; the next look tries again. */
    void clearStorage(Map<Long, Storage> harmless) {
        session.inTransaction(() -> {
            // A source is often made read-only just before the application moves.
            session.execute("SET TRANSACTION READ WRITE; SET LOCAL synchronous_commit = local");
            if (session.holds(
                    "SELECT EXISTS (SELECT FROM pg_publication WHERE pubname = ? AND pg_has_role(pubowner, 'USAGE'))"
                            + " AND pg_try_advisory_xact_lock(" + SET_UP_LOCK + ")",
                    name)) {
                Map<Long, Storage> cleared = clearedStorage();
                cleared.putAll(harmless);
                StringBuilder text =
                        new StringBuilder(CLEARED.matcher(currentComment()).replaceAll(""));
                cleared.forEach((oid, storage) -> text.append(" " + oid + "@" + storage));
                session.execute("COMMENT ON PUBLICATION " + Sql.name(name) + " IS " + Sql.literal(text.toString()));
            }
        });
    }

    private String currentComment() {
        return session.value(
                "SELECT min(obj_description(oid, 'pg_publication')) FROM pg_publication WHERE pubname = ?", name);
    }

    private boolean exists() {
        return session.holds("SELECT EXISTS (SELECT FROM pg_publication WHERE pubname = ?)", name);
    }

    private Map<Long, String> recorded(String condition, String value) {
        Map<Long, String> records = new TreeMap<>();
        for (String comment : session.values(
                "SELECT obj_description(oid, 'pg_publication') FROM pg_publication WHERE " + condition, value)) {
            RECORDED.matcher(comment)
                    .results()
                    .forEach(found -> records.put(Long.valueOf(found.group(1)), found.group()));
        }
        return records;
    }

    private String comment(Map<Long, String> records) {
        return "COMMENT ON PUBLICATION " + Sql.name(name) + " IS "
                + Sql.literal(COMMENT + " " + String.join(" ", records.values()));
    }

    private static String setIdentity(String table, String identity) {
        return "ALTER TABLE ONLY " + table + " REPLICA IDENTITY " + identity;
    }

    /** Runs the statements as one transaction, stepping aside for the application between attempts. */
    private void briefly(String what, String statements) {
        String transaction = "SELECT set_config('lock_timeout', '" + LOCK_TIMEOUT + "', true); " + statements;
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            if (session.tryExecute(transaction, "55P03")) {
                return;
            }
            session.execute("SELECT pg_sleep(1)");
        }
        throw new Problem(
                        "SOURCE_BUSY",
                        "Could not lock " + what + " on the source in " + ATTEMPTS + " attempts of " + LOCK_TIMEOUT
                                + ". Waiting longer would hold up the application.",
                        "End the long transaction that uses it (see pg_stat_activity), then run the command again.")
                .stop();
    }
}
