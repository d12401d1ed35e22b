package io.trailgate.postgres.session;

import io.trailgate.core.DatabaseUrl;
import io.trailgate.core.OutageException;
import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import java.sql.SQLException;
import java.util.Objects;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** Tells what may pass by itself from what the user must mend. It goes by SQLSTATE, never by a message's words. */
public final class Failures {
    private Failures() {}

    public static boolean is(Throwable failure, String state) {
        return failure.getCause() instanceof SQLException cause && state(cause).equals(state);
    }

    static String state(SQLException e) {
        return Objects.toString(e.getSQLState(), "");
    }

    /** Lost connections, deadlocks, lack of resources, locks and slots in use, and the operator's intervention. */
    public static boolean isPassing(SQLException e) {
        String state = state(e);
        return Stream.of("08", "40", "53", "57", "55P03", "55006").anyMatch(state::startsWith)
                && !state.equals("08P01");
    }

    /** The server's own words with their detail, or else the driver's. */
    public static String reason(SQLException e) {
        SQLException first = e.getNextException() == null ? e : e.getNextException();
        if (first instanceof PSQLException fromServer && fromServer.getServerErrorMessage() != null) {
            ServerErrorMessage error = fromServer.getServerErrorMessage();
            return error.getMessage() + (error.getDetail() == null ? "" : ". " + error.getDetail()) + " (SQLSTATE "
                    + error.getSQLState() + ")";
        }
        return first.getMessage()
                + (first.getCause() == null ? "" : " (" + first.getCause().getMessage() + ")");
    }

    static ProblemException of(DatabaseUrl url, SQLException e) {
        String what = url + ": " + reason(e);
        return isPassing(e)
                ? new OutageException(new Problem("DATABASE_UNAVAILABLE", what, "Try again once it is back."), e)
                : new Problem("DATABASE_ERROR", what, "Mend that in the database, then run the command again.").stop(e);
    }

    static ProblemException ofConnecting(DatabaseUrl url, SQLException e) {
        String what = "Cannot connect to " + url + ": " + reason(e);
        String state = state(e);
        // The driver says 08004 when the server wants a password and it has none.
        if (state.equals("28P01") || (state.equals("08004") && !url.options().containsKey(DatabaseUrl.PASSWORD))) {
            return new Problem(
                            Problem.BAD_PASSWORD,
                            what,
                            "Give the right password in the URL, in ~/.pgpass, or in TRAILGATE_SOURCE_PASSWORD,"
                                    + " TRAILGATE_TARGET_PASSWORD or PGPASSWORD.")
                    .stop(e);
        }
        String remedy = state.startsWith("28")
                ? "Check the user's name, and the line in pg_hba.conf that should admit it."
                : state.equals("3D000")
                        ? "Check the name, or run CREATE DATABASE " + Sql.name(url.database()) + ";"
                        : e.getCause() instanceof SSLException
                                ? "Check sslmode, sslrootcert, sslcert and sslkey in the URL."
                                : "Check the host, the port and the URL's options, and that the server is running.";
        Problem problem = new Problem("CANNOT_CONNECT", what, remedy);
        return isPassing(e) ? new OutageException(problem, e) : problem.stop(e);
    }
}
