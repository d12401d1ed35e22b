package io.trailgate.postgres.apply;

import io.trailgate.core.connector.RowsRejected;
import io.trailgate.postgres.session.Failures;
import io.trailgate.postgres.session.Session;
import java.sql.SQLException;

/** Tells a refusal of rows from a failure of the connection or the server. */
final class Rejections {
    private Rejections() {}

    static RuntimeException of(Session session, SQLException e) {
        if (Failures.isPassing(e)) {
            return session.failure(e);
        }
        RowsRejected.Kind kind =
                "23505".equals(e.getSQLState()) ? RowsRejected.Kind.DUPLICATE : RowsRejected.Kind.OTHER;
        return new RowsRejected(kind, RowsRejected.UNKNOWN, Failures.reason(e), e);
    }

    static RowsRejected ofCount(int index, long affected, long expected) {
        return new RowsRejected(
                affected < expected ? RowsRejected.Kind.MISSING : RowsRejected.Kind.DUPLICATE,
                index,
                affected + " rows were affected in place of " + expected,
                null);
    }
}
