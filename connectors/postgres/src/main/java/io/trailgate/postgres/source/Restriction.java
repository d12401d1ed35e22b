package io.trailgate.postgres.source;

import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import io.trailgate.core.connector.Snapshot;
import io.trailgate.postgres.session.Failures;
import io.trailgate.postgres.session.Session;
import io.trailgate.postgres.session.Sql;
import java.sql.SQLException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An administrator's {@code SQLPREDICATE}, held to be one condition. */
final class Restriction {
    private static final Pattern FORM = Pattern.compile("(?is)WHERE\\b(.*?);?");

    private Restriction() {}

    /**
     * Returns the condition in parentheses that it cannot leave. The server's own parser proves that: a cursor takes
     * one statement only, and runs none of it before a fetch; and outside parentheses, only balanced ones parse.
     */
    static String condition(Session session, Snapshot.Chunk chunk) {
        Matcher form = FORM.matcher(chunk.restriction().strip());
        if (!form.matches()) {
            throw problem(chunk, "it does not start with WHERE").stop();
        }
        String condition = form.group(1) + "\n"; // it may end in a comment
        String probe = "SELECT CASE WHEN " + condition + " THEN 1 END FROM ONLY "
                + Sql.name(chunk.table().name());
        try {
            session.execute("DO "
                    + Sql.literal(
                            "DECLARE c refcursor; BEGIN OPEN c FOR EXECUTE " + Sql.literal(probe) + "; CLOSE c; END"));
        } catch (ProblemException e) {
            throw e.getCause() instanceof SQLException cause ? failure(session, chunk, cause) : e;
        }
        return "(" + condition + ")";
    }

    /** Lays a failure to read the chunk at its restriction's door, where that may be the cause. */
    static ProblemException failure(Session session, Snapshot.Chunk chunk, SQLException e) {
        return chunk.restriction().isEmpty() || Failures.isPassing(e) || Failures.isInvalidText(e)
                ? SourceFailures.of(session, e)
                : problem(chunk, Failures.reason(e)).stop(e);
    }

    private static Problem problem(Snapshot.Chunk chunk, String reason) {
        return new Problem(
                "BAD_PREDICATE",
                "Cannot read " + chunk.table().name() + " with its SQLPREDICATE: " + reason + ".",
                "Write WHERE and one condition that changes nothing, with no ORDER BY or LIMIT. Name other tables"
                        + " and your own functions with their schema. Then start it again.");
    }
}
