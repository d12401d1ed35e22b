package io.trailgate.postgres.session;

import io.trailgate.core.DatabaseIdentity;
import io.trailgate.core.ProblemException;
import io.trailgate.core.StopSignal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;

/** One connection, whose failures come as problems. */
public final class Session implements AutoCloseable {
    /** Makes a value of a result's current row. */
    public interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    /** Work that uses the driver directly. */
    public interface Work<T> {
        T run(Connection connection) throws SQLException;
    }

    private final Endpoint endpoint;
    private final Connection connection;
    private final PGConnection driver;
    private final TunedSocket socket;
    private final int version;
    private final StopSignal.Subscription closeOnStop;

    Session(Endpoint endpoint, Connection connection, TunedSocket socket) throws SQLException {
        this.endpoint = endpoint;
        this.connection = connection;
        this.socket = socket;
        driver = connection.unwrap(PGConnection.class);
        version = connection.getMetaData().getDatabaseMajorVersion();
        closeOnStop = endpoint.stop().onRaise(this::cut);
    }

    public int version() {
        return version;
    }

    public PGConnection driver() {
        return driver;
    }

    /** Hands over the socket, and with it the duty to heed the stop signal. */
    public TunedSocket takeSocket() {
        closeOnStop.close();
        return socket;
    }

    public <T> T call(Work<T> work) {
        try {
            return work.run(connection);
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    public ProblemException failure(SQLException e) {
        return Failures.of(endpoint.url(), e);
    }

    /** Runs one statement or several. */
    public void execute(String sql) {
        call(c -> {
            try (Statement statement = c.createStatement()) {
                statement.setEscapeProcessing(false);
                return statement.execute(sql);
            }
        });
    }

    /** Outside a transaction: tells whether the statement worked, or failed with that SQLSTATE. */
    public boolean tryExecute(String sql, String state) {
        try {
            execute(sql);
            return true;
        } catch (ProblemException e) {
            if (Failures.is(e, state)) {
                return false;
            }
            throw e;
        }
    }

    /** Returns the number of rows affected. */
    public int update(String sql, @Nullable Object... parameters) {
        return call(c -> {
            try (PreparedStatement statement = prepare(sql, parameters)) {
                return statement.executeUpdate();
            }
        });
    }

    public <T> List<T> query(String sql, RowReader<T> reader, @Nullable Object... parameters) {
        return call(c -> {
            try (PreparedStatement statement = prepare(sql, parameters);
                    ResultSet result = statement.executeQuery()) {
                List<T> rows = new ArrayList<>();
                while (result.next()) {
                    rows.add(reader.read(result));
                }
                return rows;
            }
        });
    }

    /** The first column of each row. */
    public List<String> values(String sql, @Nullable Object... parameters) {
        return query(sql, row -> Objects.toString(row.getString(1), ""), parameters);
    }

    /** The first column of the one row; empty for NULL. */
    public String value(String sql, @Nullable Object... parameters) {
        return values(sql, parameters).get(0);
    }

    public boolean holds(String sql, @Nullable Object... parameters) {
        return query(sql, row -> row.getBoolean(1), parameters).get(0);
    }

    private PreparedStatement prepare(String sql, @Nullable Object[] parameters) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        for (int i = 0; i < parameters.length; i++) {
            statement.setObject(i + 1, parameters[i]);
        }
        return statement;
    }

    /** From here on, work waits for {@link #commit}. */
    public void begin() {
        call(c -> {
            c.setAutoCommit(false);
            return c;
        });
    }

    /** Runs the work as one transaction, between statements that commit by themselves. */
    public void inTransaction(Runnable work) {
        begin();
        try {
            work.run();
        } catch (RuntimeException e) {
            abandon(e);
            throw e;
        }
        call(c -> {
            c.setAutoCommit(true);
            return c;
        });
    }

    /** Leaves the connection fit for more work, unless it is what failed. */
    private void abandon(RuntimeException failure) {
        try {
            connection.rollback();
            connection.setAutoCommit(true);
        } catch (SQLException e) {
            failure.addSuppressed(e);
        }
    }

    public void commit() {
        call(c -> {
            c.commit();
            return c;
        });
    }

    public void rollback() {
        call(c -> {
            c.rollback();
            return c;
        });
    }

    public DatabaseIdentity identity() {
        return query(
                        "SELECT system_identifier, current_database() FROM pg_control_system()",
                        row -> new DatabaseIdentity("postgresql", row.getString(1), row.getString(2)))
                .get(0);
    }

    /** The connected role, quoted for a remedy's SQL. */
    public String user() {
        return value("SELECT quote_ident(current_user)");
    }

    /** Works from any thread, whatever the connection is doing. */
    private void cut() {
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        closeOnStop.close();
        try {
            connection.close();
        } catch (SQLException e) {
            cut();
        }
    }
}
