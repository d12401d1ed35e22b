package io.trailgate.postgres.source;

import io.trailgate.core.Problem;
import io.trailgate.core.TransactionSpool;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** A transaction whose commit has not arrived. */
final class OpenTransaction {
    /** From here on the spool holds the work of this sub-transaction or of later ones. */
    private record Part(int xid, long mark) {}

    final TransactionSpool spool;
    String origin = "";

    /**
     * Ids grow with time, so all that a rollback undoes starts at the first change of an id that is not below its own.
     * That is always a change with the highest id so far.
     */
    private final Deque<Part> parts = new ArrayDeque<>();

    private @Nullable Problem problem;
    private int problemXid;

    OpenTransaction(Path spoolFolder) {
        spool = new TransactionSpool(spoolFolder);
    }

    /** The next change belongs to this sub-transaction. */
    void enter(int xid) {
        if (parts.isEmpty() || xid - parts.getLast().xid() > 0) {
            parts.addLast(new Part(xid, spool.size()));
        }
    }

    void rollBack(int xid) {
        while (!parts.isEmpty() && parts.getLast().xid() - xid >= 0) {
            spool.cutBack(parts.removeLast().mark());
        }
        if (problemXid - xid >= 0) {
            problem = null;
        }
    }

    /** It holds something that cannot be carried, which matters only if that part commits. */
    void spoil(Problem why) {
        problem = why;
        problemXid = parts.isEmpty() ? 0 : parts.getLast().xid();
    }

    @Nullable
    Problem problem() {
        return problem;
    }
}
