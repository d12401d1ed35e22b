package io.trailgate.postgres.source;

import io.trailgate.core.Problem;
import io.trailgate.postgres.session.Session;

/** The way to change a source's catalog: one of us at a time, and never for long in the application's way. */
final class SetUp {
    /** Keeps one capture from restoring an identity on which another is just coming to rely. */
    static final String LOCK = "hashtext('trailgate set-up')";

    /** The application's statements queue behind ours, so ours give up quickly. */
    private static final String LOCK_TIMEOUT = "1500ms";

    private static final int ATTEMPTS = 5;

    private SetUp() {}

    /** The lock must not outlast a failure: the undoing that follows takes it on another connection. */
    static void exclusively(Session session, Runnable work) {
        session.execute("SELECT pg_advisory_lock(" + LOCK + ")");
        try {
            work.run();
        } finally {
            session.execute("SELECT pg_advisory_unlock(" + LOCK + ")");
        }
    }

    /** Runs the statements as one transaction, stepping aside for the application between attempts. */
    static void briefly(Session session, String what, String statements) {
        String transaction = "SELECT set_config('lock_timeout', '" + LOCK_TIMEOUT + "', true); " + statements;
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            if (session.tryExecute(transaction, "55P03")) {
                return;
            }
            session.execute("SELECT pg_sleep(1)");
        }
        throw new Problem(
                        "SOURCE_BUSY",
                        "Could not lock " + what + " on the source in " + ATTEMPTS + " attempts of " + LOCK_TIMEOUT
                                + ". Waiting longer would hold up the application.",
                        "End the long transaction that uses it (see pg_stat_activity), then try again.")
                .stop();
    }
}
