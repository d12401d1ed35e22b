package io.trailgate.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.trailgate.embedded.EmbeddedPostgres;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;

/** A database on a test server, reached as its superuser. */
public record TestDatabase(EmbeddedPostgres server, String name) {
    private static final AtomicInteger COUNT = new AtomicInteger();

    /** Creates a database with a name of its own, and runs the statements in it. */
    public static TestDatabase create(EmbeddedPostgres server, String... statements) {
        TestDatabase database = new TestDatabase(server, "db" + COUNT.incrementAndGet());
        new TestDatabase(server, "postgres").execute("CREATE DATABASE " + database.name);
        database.execute(statements);
        return database;
    }

    public String url() {
        return server.url(name);
    }

    public Connection connect() throws SQLException {
        return DriverManager.getConnection(server.jdbcUrl(name));
    }

    /** Runs each argument, which may hold several statements, as one transaction. */
    public void execute(String... transactions) {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            for (String sql : transactions) {
                statement.execute(sql);
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The rows of a query, each with its columns joined by {@code |}. */
    public List<String> rows(String query) {
        try (Connection connection = connect();
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                StringJoiner row = new StringJoiner("|");
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    row.add(result.getString(i));
                }
                rows.add(row.toString());
            }
            return rows;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The one row of a query. */
    public String value(String query) {
        List<String> rows = rows(query);
        assertThat(rows).as(query).hasSize(1);
        return rows.get(0);
    }

    public int majorVersion() {
        return Integer.parseInt(value("SHOW server_version_num")) / 10_000;
    }

    /** The row count and an order-free hash of each table in a schema, worked out by the server alone. */
    public Map<String, String> digest(String schema) {
        Map<String, String> digests = new TreeMap<>();
        for (String table : rows("SELECT quote_ident(relname) FROM pg_class WHERE relkind = 'r' AND relnamespace = '"
                + schema + "'::regnamespace")) {
            digests.put(
                    table,
                    value("SELECT count(*), sum(hashtextextended(ROW(whole.*)::text, 0)) FROM ONLY " + schema + "."
                            + table + " whole"));
        }
        return digests;
    }
}
