package io.trailgate.core.connector;

import io.trailgate.core.Commit;
import io.trailgate.core.Csn;
import io.trailgate.core.TransactionSpool;

/** Takes a source's transactions. All calls come from the capturing thread. */
public interface ChangeSink {
    /** Why the connector offers the sink a moment to sync. */
    enum Moment {
        /** More is on its way. */
        BUSY,
        /** The connector is about to wait for the source. */
        IDLE,
        /** The source wants an answer now. */
        URGENT
    }

    /** The source has accepted the request. The state replaces the one that was given, for later requests. */
    void started(String resumeState);

    void transaction(Commit commit, TransactionSpool changes);

    /** No transaction up to here remains to be delivered. */
    void progress(Csn through);

    /** Called often, and always before waiting. Returns how far the source may be acknowledged. */
    Csn sync(Moment moment);
}
