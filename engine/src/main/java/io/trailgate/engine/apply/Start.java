package io.trailgate.engine.apply;

import io.trailgate.core.Csn;

/** Where a user has told a Replicat to start. */
public record Start(Csn after, Kind kind) {
    /** What the user means by it. */
    public enum Kind {
        /** Its tables are ready for what follows, whatever their marks say. */
        VOUCH,
        /** The same, and it may go back behind its checkpoint, and so apply transactions a second time. */
        REPEAT,
        /** It leaves out one transaction, and says nothing of the tables. */
        SKIP
    }

    boolean repeat() {
        return kind == Kind.REPEAT;
    }
}
