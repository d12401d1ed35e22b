package io.trailgate.postgres.schema;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Runs the catalog queries that lie beside these classes. */
final class Queries {
    interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    private Queries() {}

    static String load(String name) {
        try (InputStream text = Objects.requireNonNull(Queries.class.getResourceAsStream(name + ".sql"), name)) {
            return new String(text.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The rows of the last query in the text. */
    static <T> List<T> rows(Connection connection, String sql, RowReader<T> reader, Object... parameters)
            throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < parameters.length; i++) {
                statement.setObject(i + 1, parameters[i]);
            }
            ResultSet result = statement.execute() ? statement.getResultSet() : null;
            while (statement.getMoreResults(Statement.KEEP_CURRENT_RESULT)) {
                result = statement.getResultSet();
            }
            List<T> rows = new ArrayList<>();
            while (result != null && result.next()) {
                rows.add(reader.read(result));
            }
            return rows;
        }
    }

    static String quote(String identifier) {
        return '"' + identifier.replace("\"", "\"\"") + '"';
    }
}
