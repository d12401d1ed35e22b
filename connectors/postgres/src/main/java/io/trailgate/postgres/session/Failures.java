package io.trailgate.postgres.session;

import io.trailgate.core.DatabaseUrl;
import io.trailgate.core.OutageException;
import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** Tells what may pass by itself from what the user must mend. It goes by SQLSTATE, never by a message's words. */
public final class Failures {
    private static final String JAVA_CLASS = "(?:\\w+\\.)+\\w+Exception: ";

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

    /** Bytes that are no text in their encoding, or a character that the other encoding lacks. */
    public static boolean isInvalidText(SQLException e) {
        return state(e).equals("22021") || state(e).equals("22P05");
    }

    /** The server's own words with their detail, or else the driver's. */
    public static String reason(SQLException e) {
        SQLException first = e.getNextException() == null ? e : e.getNextException();
        if (first instanceof PSQLException fromServer && fromServer.getServerErrorMessage() != null) {
            ServerErrorMessage error = fromServer.getServerErrorMessage();
            return error.getMessage() + (error.getDetail() == null ? "" : ". " + error.getDetail()) + " (SQLSTATE "
                    + error.getSQLState() + ")";
        }
        String words = String.valueOf(first.getMessage());
        String cause = first.getCause() == null
                ? ""
                : Objects.toString(first.getCause().getMessage(), "");
        return (words.contains(cause) ? words : words + " (" + cause + ")").replaceAll(JAVA_CLASS, "");
    }

    static ProblemException of(DatabaseUrl url, SQLException e) {
        String what = url + ": " + reason(e);
        return isPassing(e)
                ? new OutageException(new Problem("DATABASE_UNAVAILABLE", what, "Try again once it is back."), e)
                : new Problem("DATABASE_ERROR", what, "Mend that in the database, then try again.").stop(e);
    }

    static ProblemException ofConnecting(DatabaseUrl url, SQLException e) {
        String state = state(e);
        // While a group waits, only this text shows, and a load that needs too many connections would wait for ever.
        String what = "Cannot connect to " + url + ": " + reason(e)
                + (state.equals("53300") ? ". Fewer --jobs need fewer connections." : "");
        // The driver says 08004 when the server wants a password and it has none.
        if (state.equals("28P01")
                || (state.equals("08004") && !inTls(e) && !url.options().containsKey(DatabaseUrl.PASSWORD))) {
            return new Problem(
                            Problem.BAD_PASSWORD,
                            what,
                            "Give the right password in the URL, in ~/.pgpass, or in TRAILGATE_SOURCE_PASSWORD,"
                                    + " TRAILGATE_TARGET_PASSWORD or PGPASSWORD.")
                    .stop(e);
        }
        Problem problem = new Problem("CANNOT_CONNECT", what, remedy(url, e));
        return isPassing(e) ? new OutageException(problem, e) : problem.stop(e);
    }

    private static String remedy(DatabaseUrl url, SQLException e) {
        if (inTls(e)) {
            return "Check sslmode, sslrootcert, sslcert and sslkey in the URL.";
        }
        return switch (state(e)) {
            case "28000" -> "Check the user's name, and the line in pg_hba.conf that should admit it.";
            case "3D000" -> "Check the name, or run CREATE DATABASE " + Sql.name(url.database()) + ";";
            default -> "Check the host, the port and the URL's options, and that the server is running.";
        };
    }

    /** Failures to set up TLS share their SQLSTATEs with others, and differ only in where the driver throws them. */
    private static boolean inTls(SQLException e) {
        return Arrays.stream(e.getStackTrace())
                .anyMatch(frame -> frame.getMethodName().equals("enableSSL"));
    }
}
