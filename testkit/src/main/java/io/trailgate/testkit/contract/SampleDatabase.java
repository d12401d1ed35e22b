package io.trailgate.testkit.contract;

import io.trailgate.core.TableDefinition;
import io.trailgate.core.settings.NamePattern;
import io.trailgate.core.settings.TablePattern;
import io.trailgate.core.settings.TableSelection;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** The application's side of a database that holds the contract's tables. */
final class SampleDatabase {
    final Fixture.Database database;

    SampleDatabase(Fixture fixture, Fixture.Database database) {
        this.database = database;
        commit("CREATE TABLE item (id INTEGER PRIMARY KEY, name VARCHAR(100))");
        commit("CREATE TABLE document (id INTEGER PRIMARY KEY, name VARCHAR(100), body " + fixture.largeTextType()
                + ")");
        commit("CREATE TABLE tally (id INTEGER, name VARCHAR(100))");
        commit("CREATE TABLE other (id INTEGER PRIMARY KEY, name VARCHAR(100))");
    }

    /** Text that no engine can pack small enough to keep within its row. */
    static String largeText(int length) {
        StringBuilder text = new StringBuilder();
        new Random(length).ints(length, 'a', 'z' + 1).forEach(text::appendCodePoint);
        return text.toString();
    }

    /** All tables but {@code other}. */
    TableSelection selection() {
        return selection("item", "document", "tally");
    }

    TableSelection selection(String... tables) {
        return new TableSelection(
                Stream.of(tables)
                        .map(database::table)
                        .map(name -> new TablePattern(NamePattern.exact(name.schema()), NamePattern.exact(name.name())))
                        .toList(),
                List.of());
    }

    TableDefinition find(List<TableDefinition> tables, String name) {
        return tables.stream()
                .filter(table -> table.name().equals(database.table(name)))
                .findFirst()
                .orElseThrow();
    }

    Connection begin() throws SQLException {
        Connection connection = database.connect();
        connection.setAutoCommit(false);
        return connection;
    }

    /** Runs the statements as one transaction. */
    void commit(String... statements) {
        try (Connection connection = begin()) {
            run(connection, statements);
            connection.commit();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    static void run(Connection connection, String... statements) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    static void insertItems(Connection connection, int from, int count) throws SQLException {
        try (PreparedStatement insert = connection.prepareStatement("INSERT INTO item VALUES (?, 'bulk')")) {
            for (int id = from; id < from + count; id++) {
                insert.setInt(1, id);
                insert.addBatch();
            }
            insert.executeBatch();
        }
    }

    void insertDocument(int id, String body) throws SQLException {
        try (Connection connection = begin();
                PreparedStatement insert = connection.prepareStatement("INSERT INTO document VALUES (?, 'draft', ?)")) {
            insert.setInt(1, id);
            insert.setString(2, body);
            insert.executeUpdate();
            connection.commit();
        }
    }

    /** The committed rows, sorted, each with its values joined by {@code |}. */
    List<String> rows(String table) {
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery("SELECT * FROM " + table)) {
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                StringJoiner row = new StringJoiner("|");
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    row.add(Objects.toString(result.getString(i), "NULL"));
                }
                rows.add(row.toString());
            }
            return rows.stream().sorted().toList();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
