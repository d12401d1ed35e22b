package io.trailgate.core.connector;

import org.jspecify.annotations.Nullable;

/** The target refused changes for a reason that waiting will not mend. The transaction must be rolled back. */
public final class RowsRejected extends RuntimeException {
    /** Why. */
    public enum Kind {
        MISSING,
        DUPLICATE,
        OTHER
    }

    public static final int UNKNOWN = -1;

    private final Kind kind;
    private final int index;

    /** The index is that of the change at fault within its set, or {@link #UNKNOWN}. */
    public RowsRejected(Kind kind, int index, String reason, @Nullable Throwable cause) {
        super(reason, cause);
        this.kind = kind;
        this.index = index;
    }

    public Kind kind() {
        return kind;
    }

    public int index() {
        return index;
    }
}
