package io.trailgate.postgres.source;

import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import io.trailgate.postgres.session.Failures;
import io.trailgate.postgres.session.Session;
import java.sql.SQLException;

/** Failures to read a source's rows. */
final class SourceFailures {
    private SourceFailures() {}

    /** The log and a snapshot keep a row as it was, so mending it and trying again is not enough. */
    static ProblemException of(Session session, SQLException e) {
        if (!Failures.isInvalidText(e)) {
            return session.failure(e);
        }
        return new Problem(
                        "INVALID_TEXT",
                        "A row of the source cannot be carried, since its text has no form in UTF-8: "
                                + Failures.reason(e),
                        "Correct the row on the source, then start over. " + Problem.START_OVER)
                .stop(e);
    }
}
