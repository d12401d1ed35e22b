package io.trailgate.postgres.source;

import static io.trailgate.postgres.catalog.Table.names;

import io.trailgate.core.Findings;
import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import io.trailgate.core.TableName;
import io.trailgate.core.Units;
import io.trailgate.core.settings.TableSelection;
import io.trailgate.postgres.catalog.Catalog;
import io.trailgate.postgres.catalog.Definitions;
import io.trailgate.postgres.catalog.Relation;
import io.trailgate.postgres.catalog.Table;
import io.trailgate.postgres.session.Endpoint;
import io.trailgate.postgres.session.Session;
import io.trailgate.postgres.session.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/** All that is checked on a source before it is changed. */
final class SourceChecks {
    /** One of each for the stream, and one for a moment while a load takes its snapshot. */
    private static final int SLOTS_AND_SENDERS = 2;

    private final Endpoint endpoint;
    private final Session session;
    private final Findings findings;
    private final String user;

    SourceChecks(Endpoint endpoint, Session session, Findings findings) {
        this.endpoint = endpoint;
        this.session = session;
        this.findings = findings;
        user = session.user();
    }

    void run(String capture, TableSelection selection) {
        List<Table> tables = Catalog.selected(session, selection);
        checkServer();
        checkRights(tables);
        checkTables(tables);
        listNotCarried(selection);
        findings.sourceChange("create publication " + capture + " for " + Units.count(tables.size(), "table"));
        findings.sourceChange("create replication slot " + capture + ", which holds the log until it is captured");
        if (Guard.allowed(session)) {
            findings.sourceChange("create event trigger " + capture + ", with its function in a schema of that name,"
                    + " which keeps a table writable if its key is dropped");
        } else {
            findings.warning("While a table is published, dropping its primary key makes the server refuse its updates"
                    + " and deletes. Set REPLICA IDENTITY FULL on it first. Trailgate can guard against that only as a"
                    + " superuser, which " + user + " is not.");
        }
    }

    private void checkServer() {
        if (session.holds("SELECT pg_is_in_recovery()")) {
            findings.problem("SOURCE_IS_STANDBY", "The source is a standby.", "Use its primary as the source.");
        } else if (setting("transaction_read_only").equals("on")) {
            findings.problem(
                    "SOURCE_PRIVILEGE",
                    "The source is read-only for " + user + ", who must create a publication there.",
                    "ALTER ROLE " + user + " SET default_transaction_read_only = off;");
        }
        if (!setting("wal_level").equals("logical")) {
            findings.problem(
                    "WAL_LEVEL",
                    "The source's wal_level is " + setting("wal_level") + ", so its log does not hold rows.",
                    "ALTER SYSTEM SET wal_level = logical; -- then restart the server\n"
                            + "On a managed service, turn on logical replication in its settings.");
        }
        if (setting("server_encoding").equals("SQL_ASCII")) {
            findings.warning(
                    "The source's encoding is SQL_ASCII. Text that is not valid UTF-8 cannot be carried, and once"
                            + " the log holds some, the replication must start over.");
        }
        requireFree("max_replication_slots", "pg_replication_slots");
        if (requireFree("max_wal_senders", "pg_stat_replication")) {
            checkReplicationLogin();
        }
        if (setting("max_slot_wal_keep_size").equals("-1")) {
            findings.warning("The source keeps its log without limit while Trailgate is stopped, which can fill its"
                    + " disk. To bound it: ALTER SYSTEM SET max_slot_wal_keep_size = '50GB'; SELECT pg_reload_conf();");
        }
        if (session.holds("SELECT EXISTS (SELECT FROM pg_replication_slots WHERE slot_type = 'physical')")
                && setting("synchronized_standby_slots").isEmpty()) {
            findings.warning("The source has standbys, and a failover would need a new load. From PostgreSQL 17 on,"
                    + " sync_replication_slots on the standby and synchronized_standby_slots here prevent that.");
        }
    }

    private String setting(String name) {
        return session.value("SELECT current_setting(?, true)", name);
    }

    private boolean requireFree(String limit, String inUse) {
        int used = Integer.parseInt(session.value("SELECT count(*) FROM " + inUse));
        int most = Integer.parseInt(setting(limit));
        if (most - used < SLOTS_AND_SENDERS) {
            findings.problem(
                    "NO_FREE_SLOT",
                    "The source's " + limit + " is " + most + " with " + used + " in use, and Trailgate needs "
                            + SLOTS_AND_SENDERS + ".",
                    "ALTER SYSTEM SET " + limit + " = " + (used + 10) + "; -- then restart the server");
        }
        return most > used;
    }

    private void checkReplicationLogin() {
        try {
            endpoint.openReplication().close();
        } catch (ProblemException e) {
            findings.problem(
                    "NO_REPLICATION_RIGHT",
                    "The source refuses a replication connection. "
                            + e.problem().what(),
                    "ALTER ROLE " + user + " REPLICATION; -- on Amazon RDS: GRANT rds_replication TO " + user + ";");
        }
    }

    private void checkRights(List<Table> tables) {
        if (!session.holds("SELECT has_database_privilege(current_database(), 'CREATE')")) {
            findings.problem(
                    "SOURCE_PRIVILEGE",
                    user + " may not create a publication in the source database.",
                    "GRANT CREATE ON DATABASE " + Sql.name(session.identity().container()) + " TO " + user + ";");
        }
        List<Table> foreign = where(tables, table -> !table.rights().owns());
        if (!foreign.isEmpty()) {
            findings.problem(
                    "SOURCE_PRIVILEGE",
                    "Only a table's owner may publish it, and " + user + " does not own " + names(foreign) + ".",
                    String.join(
                            "\n",
                            session.values(
                                    "SELECT DISTINCT format('GRANT %s TO %I;', relowner::regrole, current_user)"
                                            + " FROM pg_class WHERE oid IN (SELECT unnest(?::oid[]))",
                                    Sql.oids(foreign.stream()
                                            .map(table -> table.relation().oid())
                                            .toList()))));
        }
        List<Table> unreadable = where(tables, table -> !table.rights().reads());
        if (!unreadable.isEmpty()) {
            findings.problem(
                    "SOURCE_PRIVILEGE",
                    user + " may not read " + names(unreadable) + " on the source.",
                    Table.grants(unreadable, "SELECT", user));
        }
        List<Table> restricted = where(tables, table -> table.rights().restricted());
        if (!restricted.isEmpty()) {
            findings.problem(
                    "SOURCE_PRIVILEGE",
                    "Row security would hide rows of " + names(restricted) + " from the load.",
                    "ALTER ROLE " + user + " BYPASSRLS;");
        }
    }

    private void checkTables(List<Table> tables) {
        List<Table> unidentified = where(tables, table -> !table.identified());
        if (!unidentified.isEmpty()) {
            findings.sourceChange("set REPLICA IDENTITY FULL, for lack of a usable key, on " + names(unidentified));
        }
        List<Table> keyless = where(tables, table -> table.key().isEmpty());
        if (!keyless.isEmpty()) {
            findings.warning("Without a key, updates and deletes may scan the target's table: " + names(keyless) + ".");
        }
        List<Table> virtual = where(tables, SourceChecks::unpublishable);
        if (!virtual.isEmpty()) {
            findings.problems(List.of(virtualColumns(virtual)));
        }
        List<Table> bare = where(tables, table -> Definitions.logged(table).isEmpty());
        if (!bare.isEmpty()) {
            findings.problem(
                    "UNSUPPORTED_TABLE", "There are no columns to carry in " + names(bare) + ".", "Use --exclude.");
        }
    }

    static boolean unpublishable(Table table) {
        return (!table.identified() || table.identity() == 'f') && table.hasVirtualColumn();
    }

    static Problem virtualColumns(List<Table> tables) {
        return new Problem(
                "UNSUPPORTED_TABLE",
                "PostgreSQL refuses updates of a published table that has a virtual generated column and no key as"
                        + " its replica identity: " + names(tables) + ".",
                "Give it a primary key and REPLICA IDENTITY DEFAULT, or leave it out with --exclude or TABLEEXCLUDE.");
    }

    private void listNotCarried(TableSelection selection) {
        Map<String, List<TableName>> kinds = new TreeMap<>();
        for (Relation relation : Catalog.relations(session)) {
            if (!relation.carried()
                    && !relation.partitioned()
                    && relation.kind() != 'v'
                    && selection.selects(relation.name(), relation.ancestors())) {
                String kind = switch (relation.kind()) {
                    case 'f' -> "the rows of foreign tables";
                    case 'm' -> "refreshes of materialized views";
                    default -> relation.logged() ? "the rows of extensions' tables" : "unlogged tables";
                };
                kinds.computeIfAbsent(kind, k -> new ArrayList<>()).add(relation.name());
            }
        }
        kinds.forEach((kind, names) -> findings.notCarried(kind + ": " + Findings.list(names)));
        if (session.holds("SELECT EXISTS (SELECT FROM pg_largeobject_metadata)")) {
            findings.notCarried("large objects, of which the source has some");
        }
        findings.notCarried("later changes of definition; one that affects the rows stops the replication");
    }

    private static List<Table> where(List<Table> tables, Predicate<Table> condition) {
        return tables.stream().filter(condition).toList();
    }
}
