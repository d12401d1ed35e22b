package io.trailgate.bench;

import io.trailgate.embedded.EmbeddedPostgres;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** A connection to a database whose tables are in the schema {@code public}. */
final class Database implements AutoCloseable {
    static final Duration PATIENCE = Duration.ofMinutes(20);

    /** A table for {@link #mark}. */
    static final String MARKS = "CREATE TABLE mark (id serial PRIMARY KEY);";

    private final EmbeddedPostgres server;
    private final String name;
    private final Connection connection;

    Database(EmbeddedPostgres server, String name) {
        this.server = server;
        this.name = name;
        try {
            connection = DriverManager.getConnection(server.jdbcUrl(name));
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    Database connectAgain() {
        return new Database(server, name);
    }

    String url() {
        return server.url(name);
    }

    void execute(String... commands) {
        try (Statement statement = connection.createStatement()) {
            for (String command : commands) {
                statement.execute(command);
            }
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    List<String> column(String query) {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            List<String> values = new ArrayList<>();
            while (rows.next()) {
                values.add(rows.getString(1));
            }
            return values;
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    String value(String query) {
        return column(query).get(0);
    }

    /** Waits for an SQL condition. {@code check} throws once waiting has become pointless. */
    void await(String condition, Runnable check) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!value("SELECT " + condition).equals("t")) {
            check.run();
            if (System.nanoTime() > deadline) {
                throw new IllegalStateException("Gave up waiting in " + name + " for " + condition);
            }
            LockSupport.parkNanos(10_000_000);
        }
    }

    void await(String condition) {
        await(condition, () -> {});
    }

    /** Commits a row, and returns the condition that holds in a copy that has got this far. */
    String mark() {
        return "EXISTS (SELECT FROM mark WHERE id = " + value("INSERT INTO mark DEFAULT VALUES RETURNING id") + ")";
    }

    /** Leaves no vacuum or write-back for the next timed run to pay for. */
    void settle() {
        execute("VACUUM ANALYZE", "CHECKPOINT");
    }

    List<String> tables() {
        return column("SELECT quote_ident(tablename) FROM pg_tables WHERE schemaname = 'public' ORDER BY 1");
    }

    void requireEqual(Database... copies) {
        List<String> expected = digest();
        for (Database copy : copies) {
            List<String> found = copy.digest();
            if (!found.equals(expected)) {
                throw new IllegalStateException(
                        "The copy '" + copy.name + "' differs from the source: " + found + " instead of " + expected);
            }
        }
    }

    /** A sum of row hashes needs no sort, and counts equal rows. Indexes are included, since they cost time. */
    private List<String> digest() {
        List<String> digest = column("SELECT indexdef FROM pg_indexes WHERE schemaname = 'public' ORDER BY 1");
        for (String table : tables()) {
            digest.add(table + " "
                    + value("SELECT concat(count(*), ' rows, sum ', sum(hashtextextended(whole::text, 0))) FROM "
                            + table + " whole"));
        }
        return digest;
    }

    private IllegalStateException failure(SQLException e) {
        return new IllegalStateException("In database '" + name + "': " + e.getMessage(), e);
    }

    @Override
    public void close() {
        try {
            // Does not wait for a statement that is running.
            connection.abort(Runnable::run);
        } catch (SQLException e) {
            throw failure(e);
        }
    }
}
