package io.trailgate.postgres.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trailgate.core.Problem;
import io.trailgate.core.TableName;
import io.trailgate.postgres.session.Session;
import io.trailgate.postgres.session.Sql;
import java.util.Set;

/** Trailgate's schema, and what its tables in any schema have in common. Changes belong within {@link #change}. */
public final class OwnObjects {
    /** Leads the comment of a table or view of ours whose name or schema a user chooses. */
    public static final String COMMENT = "Kept by Trailgate: ";

    /** The tables that have a fixed name in our schema. */
    static final Set<String> FIXED = Set.of("checkpoint", "load_mark", "schema_step", "instantiation", "trandata");

    /** Marks the schema as one that we may drop again. */
    private static final String OURS = "Trailgate keeps its checkpoints here.";

    private static final int LONGEST_NAME = 63;

    private final Session session;

    public OwnObjects(Session session) {
        this.session = session;
    }

    public static TableName table(String name) {
        return new TableName(Catalog.OWN_SCHEMA, name);
    }

    /** Runs the work as one transaction, while nobody else creates or drops tables of ours. */
    public void change(Runnable work) {
        session.inTransaction(() -> {
            lock();
            work.run();
        });
    }

    /** Keeps every other {@link #change} out until the transaction ends. */
    public void lock() {
        session.execute("SELECT pg_advisory_xact_lock(hashtext('trailgate bookkeeping'))");
    }

    public boolean exists(TableName table) {
        return holds(table, "true");
    }

    /** Whether it exists, and the connected role may read and write it. */
    public boolean usable(TableName table) {
        return holds(table, Catalog.WRITABLE);
    }

    public boolean owned(TableName table) {
        return holds(table, "pg_has_role(c.relowner, 'USAGE')");
    }

    private boolean holds(TableName table, String condition) {
        return session.holds(
                "SELECT coalesce(bool_and(" + condition + "), false) FROM pg_class c"
                        + " JOIN pg_namespace n ON n.oid = c.relnamespace WHERE nspname = ? AND relname = ?",
                table.schema(),
                table.name());
    }

    public boolean empty(TableName table) {
        return !session.holds("SELECT EXISTS (SELECT FROM " + Sql.name(table) + ")");
    }

    /** Whether the connected role may use the table, or create it if it is missing. */
    public boolean permitted(TableName table) {
        if (exists(table)) {
            return usable(table);
        }
        return schemaExists(table.schema())
                ? session.holds(
                        "SELECT has_schema_privilege(?, 'USAGE') AND has_schema_privilege(?, 'CREATE')",
                        table.schema(),
                        table.schema())
                : session.holds("SELECT has_database_privilege(current_database(), 'CREATE')");
    }

    /** For a table that is not {@link #permitted}. */
    public Problem refusal(String code, TableName table) {
        String user = session.user();
        String schema = TableName.show(table.schema());
        return new Problem(
                code,
                user + " may not keep Trailgate's table " + table + " in schema " + schema + ".",
                schemaExists(table.schema())
                        ? "GRANT ALL ON SCHEMA " + schema + " TO " + user + "; GRANT ALL ON ALL TABLES IN SCHEMA "
                                + schema + " TO " + user + ";"
                        : "GRANT CREATE ON DATABASE "
                                + Sql.name(session.identity().container()) + " TO " + user + ";");
    }

    /** Runs the statements that create the table unless it exists, and stops with the code if the role may not. */
    public void provide(TableName table, String creation, String code) {
        boolean inOurs = table.schema().equals(Catalog.OWN_SCHEMA);
        if (!inOurs && !schemaExists(table.schema())) {
            throw new Problem(
                            "NOT_FOUND",
                            "The database has no schema " + TableName.show(table.schema()) + " for " + table + ".",
                            "Name another, or run CREATE SCHEMA " + TableName.show(table.schema()) + ";")
                    .stop();
        }
        if (!permitted(table)) {
            throw refusal(code, table).stop();
        }
        if (!schemaExists(table.schema())) {
            session.execute("CREATE SCHEMA trailgate; COMMENT ON SCHEMA trailgate IS " + Sql.literal(OURS));
        }
        if (!exists(table)) {
            session.execute(creation);
        }
    }

    public void requireFree(TableName table) {
        // The server would cut the name short, and the table would never be found again.
        if (table.name().getBytes(UTF_8).length > LONGEST_NAME) {
            throw new Problem(
                            "BAD_NAME",
                            "The name " + table + " is too long.",
                            "Choose one of at most " + LONGEST_NAME + " bytes.")
                    .stop();
        }
        if (exists(table) || (table.schema().equals(Catalog.OWN_SCHEMA) && FIXED.contains(table.name()))) {
            throw new Problem(
                            "ALREADY_EXISTS",
                            "The name " + table + " is taken in the database.",
                            "Choose another name or schema.")
                    .stop();
        }
    }

    /** Drops a table that has no rows left, and then our schema if that was all it held. */
    public void dropIfEmpty(TableName table) {
        if (owned(table) && empty(table)) {
            session.execute("DROP TABLE " + Sql.name(table));
            dropSchemaIfEmpty();
        }
    }

    public void dropSchemaIfEmpty() {
        if (session.holds("""
                SELECT EXISTS (
                  SELECT FROM pg_namespace n
                  WHERE nspname = 'trailgate' AND obj_description(oid, 'pg_namespace') = ? AND pg_has_role(nspowner, 'USAGE')
                    AND NOT EXISTS (SELECT FROM pg_depend WHERE refclassid = 'pg_namespace'::regclass AND refobjid = n.oid))
                """, OURS)) {
            session.execute("DROP SCHEMA trailgate");
        }
    }

    private boolean schemaExists(String schema) {
        return session.holds("SELECT EXISTS (SELECT FROM pg_namespace WHERE nspname = ?)", schema);
    }
}
