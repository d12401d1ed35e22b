package io.trailgate.postgres.source;

import io.trailgate.core.Problem;
import io.trailgate.core.TableName;
import io.trailgate.postgres.catalog.Storage;
import io.trailgate.postgres.catalog.Table;
import io.trailgate.postgres.session.Session;
import io.trailgate.postgres.session.Sql;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A capture's publication, and the replica identities that it needs. The publication's comment records each identity as
 * it was, in the transaction that changes it, so that it can be restored whatever becomes of the home folder. It also
 * records each table's storage as last found harmless, so that this shares the fate of the catalog that it describes.
 */
final class Publication {
    private static final String COMMENT = "Made by Trailgate (format 1). Replica identities to restore:";
    private static final Pattern CLEARED = Pattern.compile(" (\\d+)@(\\d+/\\d+/\\d+)");

    /** If any event trigger exists, the server keeps a copy of the whole statement for each table in it. */
    private static final int TABLES_PER_STATEMENT = 100;

    private final Session session;
    private final String name;

    Publication(Session session, String name) {
        this.session = session;
        this.name = name;
    }

    void publish(List<Table> tables, Consumer<String> report) {
        SetUp.exclusively(session, () -> setTables(Set.of(), tables, report));
    }

    /** Stops if a table that is to stay is not there: publishing it again would hide the gap. */
    void republish(Set<Long> staying, List<Table> joining, Consumer<String> report) {
        SetUp.exclusively(session, () -> {
            Set<Long> absent = new HashSet<>(staying);
            absent.removeAll(members().keySet());
            if (!exists()
                    || session.holds(
                            "SELECT EXISTS (SELECT FROM pg_class WHERE oid IN (SELECT unnest(?::oid[])))",
                            Sql.oids(absent))) {
                throw changed().stop();
            }
            setTables(staying, joining, report);
        });
    }

    private void setTables(Set<Long> staying, List<Table> joining, Consumer<String> report) {
        List<Table> unpublishable =
                joining.stream().filter(SourceChecks::unpublishable).toList();
        if (!unpublishable.isEmpty()) {
            throw SourceChecks.virtualColumns(unpublishable).stop();
        }
        if (!exists()) {
            // From 18 on, updates fail if the identity holds a generated column that is not published.
            session.execute("CREATE PUBLICATION " + Sql.name(name)
                    + (session.version() >= 18 ? " WITH (publish_generated_columns = stored)" : ""));
        }
        if (Guard.allowed(session) && !Guard.exists(session, name)) {
            briefly("the catalog", Guard.creation(name));
        }
        // Taking over other captures' records lets the last one to go restore a shared table.
        Map<Long, FormerIdentity> everyones = FormerIdentity.ofAllCaptures(session);
        Map<Long, FormerIdentity> ours = recorded();
        Map<Long, Storage> cleared = clearedStorage();
        cleared.keySet().retainAll(staying);
        Set<Long> wanted = new HashSet<>(staying);
        for (Table table : joining) {
            long oid = table.relation().oid();
            wanted.add(oid);
            if (!table.identified()) {
                ours.put(oid, FormerIdentity.of(table));
                briefly(
                        table.name().toString(),
                        FormerIdentity.setting(Sql.name(table.name()), "FULL") + "; " + comment(ours, cleared));
                report.accept("Set REPLICA IDENTITY FULL on " + table.name() + ".");
            } else if (everyones.containsKey(oid)) {
                ours.put(oid, everyones.get(oid));
            }
        }
        // Partitions are listed one by one: a later one would otherwise be published before it has an identity.
        Map<Long, TableName> members = members();
        List<TableName> added = joining.stream()
                .filter(table -> !members.containsKey(table.relation().oid()))
                .map(Table::name)
                .toList();
        members.keySet().removeAll(wanted);
        briefly(
                "the tables to publish",
                altering("DROP", List.copyOf(members.values())) + altering("ADD", added) + comment(ours, cleared));
        if (restoreAllBut(wanted, ours, report)) {
            briefly("publication " + name, comment(ours, cleared));
        }
    }

    private String altering(String action, List<TableName> tables) {
        StringBuilder statements = new StringBuilder();
        for (int from = 0; from < tables.size(); from += TABLES_PER_STATEMENT) {
            statements.append("ALTER PUBLICATION " + Sql.name(name) + " " + action + " TABLE "
                    + Sql.only(tables.subList(from, Math.min(tables.size(), from + TABLES_PER_STATEMENT))) + "; ");
        }
        return statements.toString();
    }

    private Map<Long, TableName> members() {
        return new HashMap<>(
                session
                        .query(
                                """
                SELECT c.oid, nspname, relname
                FROM pg_publication p JOIN pg_publication_rel ON prpubid = p.oid
                JOIN pg_class c ON c.oid = prrelid JOIN pg_namespace n ON n.oid = relnamespace
                WHERE pubname = ?
                """,
                                row -> Map.entry(row.getLong(1), new TableName(row.getString(2), row.getString(3))),
                                name)
                        .stream()
                        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }

    /**
     * Makes the decoder look up again which tables are published. Servers older than May 2025 go on believing what they
     * saw in a transaction that was open while a table was added.
     */
    void touch() {
        briefly(
                "publication " + name,
                "ALTER PUBLICATION " + Sql.name(name) + " SET (publish_via_partition_root = false)");
    }

    Problem changed() {
        return new Problem(
                "PUBLICATION_CHANGED",
                "Publication " + name + " was altered or dropped, so the log may lack changes since then.",
                Problem.START_OVER);
    }

    void withdraw(Consumer<String> report) {
        if (exists()) {
            SetUp.exclusively(session, () -> drop(report));
        }
        if (Guard.exists(session, name)) {
            briefly("event trigger " + name, Guard.removal(name));
            report.accept("Dropped event trigger " + name + " and its schema.");
        }
    }

    private void drop(Consumer<String> report) {
        // With an identity restored first, the application's updates would fail until the publication is gone.
        briefly("publication " + name, "ALTER PUBLICATION " + Sql.name(name) + " SET (publish = '')");
        restoreAllBut(Set.of(), recorded(), report);
        briefly("publication " + name, "DROP PUBLICATION " + Sql.name(name));
        report.accept("Dropped publication " + name + ".");
    }

    /** Strikes the records that are restored, or that TRANDATA will restore, and tells whether there were any. */
    private boolean restoreAllBut(Set<Long> published, Map<Long, FormerIdentity> records, Consumer<String> report) {
        Trandata trandata = new Trandata(session);
        Set<Long> held = trandata.held();
        boolean struck = records.values()
                .removeIf(former -> !published.contains(former.table())
                        && (held.contains(former.table()) || former.restore(session, report)));
        trandata.settle(report);
        return struck;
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
                            + " AND pg_try_advisory_xact_lock(" + SetUp.LOCK + ")",
                    name)) {
                Map<Long, Storage> cleared = clearedStorage();
                cleared.putAll(harmless);
                session.execute(comment(recorded(), cleared));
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

    private Map<Long, FormerIdentity> recorded() {
        return FormerIdentity.in(List.of(currentComment()));
    }

    private String comment(Map<Long, FormerIdentity> records, Map<Long, Storage> cleared) {
        StringBuilder text = new StringBuilder(COMMENT);
        records.values().forEach(former -> text.append(" " + former));
        cleared.forEach((oid, storage) -> text.append(" " + oid + "@" + storage));
        return "COMMENT ON PUBLICATION " + Sql.name(name) + " IS " + Sql.literal(text.toString());
    }

    private void briefly(String what, String statements) {
        SetUp.briefly(session, what, statements);
    }
}
