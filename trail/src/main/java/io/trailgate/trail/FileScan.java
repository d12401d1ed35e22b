package io.trailgate.trail;

import static java.util.Objects.requireNonNull;

import io.trailgate.core.Bytes;
import io.trailgate.core.Change;
import io.trailgate.core.Commit;
import io.trailgate.core.Operation;
import io.trailgate.core.ProblemException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Shows what one trail file held when it was opened, synced or not. It neither writes nor locks, so the file may be in
 * use by another process. It stops at changes, once per table of a TRUNCATE, and at abandon records.
 */
public final class FileScan implements AutoCloseable {
    private final RecordReader records;
    private final long length;

    /** Follows the records on demand, since their reader tells only where blocks end. */
    private final BlockReader blocks;

    private final Bytes change = new Bytes(256);

    /** The reader stands one record further, which tells whether a change is its transaction's last. */
    private boolean ahead;

    private @Nullable ProblemException failure;
    private boolean unfinished;
    private @Nullable Commit commit;
    private @Nullable Operation operation;
    private boolean begun;
    private boolean first;
    private int tableAt;
    private long blockEnd;
    private long blockStart;

    public FileScan(Path path, int sequence, Keys keys) {
        records = new RecordReader(path, sequence, keys);
        try {
            blocks = new BlockReader(path, sequence, keys);
        } catch (RuntimeException e) {
            records.close();
            throw e;
        }
        length = records.fileLength();
        records.limit(length);
        commit = header().open();
        lookAhead();
    }

    public TrailHeader header() {
        return records.header();
    }

    public long length() {
        return length;
    }

    /** After the end: whether the file stops within a record, as it may while it is written, or after a crash. */
    public boolean unfinished() {
        return unfinished;
    }

    /** Returns false at the end. Damage stops it only once all that lies before has been shown. */
    public boolean next() {
        if (moreTables()) {
            tableAt += 4;
            first = false;
            return true;
        }
        while (ahead) {
            blockEnd = records.offset();
            boolean shown = false;
            try {
                shown = interpret();
                lookAhead();
            } catch (ProblemException e) {
                endAt(e);
            }
            if (shown) {
                return true;
            }
        }
        operation = null;
        if (failure != null) {
            throw failure;
        }
        return false;
    }

    private boolean moreTables() {
        return operation == Operation.TRUNCATE && tableAt + 4 < change.size();
    }

    private boolean interpret() {
        operation = Operation.ofCode(records.type());
        if (operation != null) {
            change.truncate(0);
            records.copyTo(change);
            tableAt = Change.FRAME;
            first = begun;
            begun = false;
            return true;
        }
        switch (records.type()) {
            case Records.BEGIN -> {
                commit = Records.readCommit(records.body());
                begun = true;
            }
            case Records.ABANDON -> {
                return true;
            }
            case Records.COMMIT, Records.POSITION, Records.RESUME_STATE -> {}
            default -> records.requireOptional();
        }
        return false;
    }

    private void lookAhead() {
        try {
            ahead = records.next();
        } catch (ProblemException e) {
            endAt(e);
        }
    }

    /** A bad block is no damage if it was never synced, as at the end of a file that is being written. */
    private void endAt(ProblemException cause) {
        ahead = false;
        long reached = blocks.offset();
        blocks.seek(records.offset());
        unfinished = cause.problem().equals(blocks.badBlock().problem()) && !blocks.failedBelowSynced(length);
        failure = unfinished ? null : cause;
        blocks.seek(reached);
    }

    /** Null for an abandon record, which voids the changes of {@link #commit} before it. */
    public @Nullable Operation operation() {
        return operation;
    }

    public Commit commit() {
        return requireNonNull(commit);
    }

    /** The table's place in the header. */
    public int table() {
        return Bytes.intAt(change.array(), tableAt);
    }

    /** Holds the record from index 0, in the form that {@link Change} reads. */
    public Bytes change() {
        return change;
    }

    public boolean startsTransaction() {
        return first;
    }

    public boolean endsTransaction() {
        return operation == null || (ahead && records.type() == Records.COMMIT && !moreTables());
    }

    /** Where the block ends in which the record starts. */
    public long blockEnd() {
        return blockEnd;
    }

    /** Where that block starts. */
    public long blockStart() {
        for (long at = blocks.offset(); at < blockEnd && blocks.step(length); at = blocks.offset()) {
            blockStart = at;
        }
        return blockStart;
    }

    @Override
    public void close() {
        try (records) {
            blocks.close();
        }
    }
}
