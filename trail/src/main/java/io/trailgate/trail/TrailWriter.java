package io.trailgate.trail;

import static java.util.Objects.requireNonNull;

import io.trailgate.core.Bytes;
import io.trailgate.core.Commit;
import io.trailgate.core.CrashPoint;
import io.trailgate.core.Csn;
import io.trailgate.core.Heartbeat;
import io.trailgate.core.Operation;
import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import io.trailgate.core.TransactionSpool;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Appends transactions to a trail. Its synced tail is the Extract's checkpoint, so the two cannot disagree. After a
 * failure it is good only for closing.
 */
public final class TrailWriter implements AutoCloseable {
    private final Trail trail;
    private final long fileBytes;
    private final Bytes pending = new Bytes(2 * Block.LARGEST_CONTENT);
    private final TransactionSpool.Pieces append = this::append;
    private TrailHeader header;
    private BlockWriter blocks;
    private Csn through;
    private Csn durable;
    private String resumeState;
    private @Nullable Commit open;
    private long unsyncedBytes;
    private boolean failed;

    TrailWriter(Trail trail, int sequence, long fileBytes) {
        this.trail = trail;
        this.fileBytes = fileBytes;
        long length = RecordReader.soundLength(trail.file(sequence), sequence);
        try (RecordReader records = new RecordReader(trail.file(sequence), sequence)) {
            header = records.header();
            through = header.after();
            resumeState = header.resumeState();
            open = header.open();
            records.limit(length);
            while (records.next()) {
                recover(records);
            }
        }
        durable = through;
        blocks = openFile(length);
        if (open != null) {
            // Readers may have seen its start, so it stays, and the source will send the transaction again.
            Records.start(pending, Records.ABANDON);
            open = null;
            sync();
        }
        trail.publish(blocks.end(), durable);
    }

    private void recover(RecordReader records) {
        switch (records.type()) {
            case Records.BEGIN -> open = Records.readCommit(records.body());
            case Records.COMMIT -> {
                through = requireNonNull(open).csn();
                open = null;
            }
            case Records.ABANDON -> open = null;
            case Records.POSITION -> through = Csn.read(records.body());
            case Records.RESUME_STATE -> resumeState = Bytes.getString(records.body());
            default -> {
                if (Operation.ofCode(records.type()) == null) {
                    records.requireOptional();
                }
            }
        }
    }

    public TrailHeader header() {
        return header;
    }

    /** Everything up to here has been written. */
    public Csn through() {
        return through;
    }

    /** Everything up to here has been synced. */
    public Csn durable() {
        return durable;
    }

    public String resumeState() {
        return resumeState;
    }

    /** How much has been added since the last sync, before packing. */
    public long unsyncedBytes() {
        return unsyncedBytes + pending.size();
    }

    public void transaction(Commit commit, TransactionSpool changes) {
        changes.replay(begin(commit));
        commit();
    }

    /** Starts a transaction, and returns what takes its change records. */
    public TransactionSpool.Pieces begin(Commit commit) {
        requireLater(commit.csn());
        open = commit;
        int mark = Records.start(pending, Records.BEGIN);
        Records.writeCommit(pending, commit);
        Records.end(pending, mark);
        return append;
    }

    public void commit() {
        Records.start(pending, Records.COMMIT);
        through = requireNonNull(open).csn();
        open = null;
    }

    /** Between transactions. */
    public void heartbeat(Heartbeat beat) {
        int mark = Records.start(pending, Records.HEARTBEAT);
        Records.end(
                pending.putString(beat.extract()).putLong(beat.sourceMicros()).putLong(beat.extractMicros()), mark);
    }

    /** Between transactions: starts the next file, from which on the trail covers these tables. */
    public void roll(List<TrailHeader.Coverage> tables, String state) {
        sync();
        resumeState = state;
        startNextFile(tables);
        trail.publish(blocks.end(), durable);
    }

    /** Extends the coverage over a stretch of log that holds nothing for this trail. */
    public void position(Csn csn) {
        requireLater(csn);
        int mark = Records.start(pending, Records.POSITION);
        csn.write(pending);
        Records.end(pending, mark);
        through = csn;
    }

    public void resumeState(String state) {
        int mark = Records.start(pending, Records.RESUME_STATE);
        Records.end(pending.putString(state), mark);
        resumeState = state;
    }

    private void requireLater(Csn csn) {
        if (!csn.isAfter(through)) {
            throw new IllegalArgumentException("CSN " + csn + " does not follow " + through);
        }
    }

    private void append(byte[] data, int at, int length, boolean endsRecord) {
        pending.put(data, at, length);
        // Leaves room for the next transaction, so that a block seldom spills over into a tiny one.
        if (pending.size() >= Block.LARGEST_CONTENT * 7 / 8) {
            writePending(endsRecord);
            if (endsRecord) {
                rollIfFull();
            }
        }
    }

    private void writePending(boolean endsRecord) {
        try {
            blocks.write(pending.array(), 0, pending.size(), endsRecord);
        } catch (IOException e) {
            throw failure(e);
        }
        unsyncedBytes += pending.size();
        pending.truncate(0);
        CrashPoint.AFTER_TRAIL_WRITE.reached();
    }

    /** Makes all that was added durable, and shows it to readers. */
    public void sync() {
        if (unsyncedBytes() > 0) {
            writePending(true);
            force();
            durable = through;
            rollIfFull();
            trail.publish(blocks.end(), durable);
        }
    }

    private void force() {
        try {
            blocks.sync();
        } catch (IOException e) {
            throw failure(e);
        }
        unsyncedBytes = 0;
        CrashPoint.AFTER_TRAIL_SYNC.reached();
    }

    private void rollIfFull() {
        if (blocks.end().offset() >= fileBytes) {
            startNextFile(header.tables());
        }
    }

    private void startNextFile(List<TrailHeader.Coverage> tables) {
        force();
        header = header.next(blocks.end().offset(), through, open, resumeState, tables);
        closeFile();
        failed = true;
        blocks = openFile(trail.startFile(header));
        failed = false;
        CrashPoint.AFTER_TRAIL_ROLL.reached();
    }

    private BlockWriter openFile(long length) {
        try {
            return new BlockWriter(trail.file(header.sequence()), header.sequence(), length);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private void closeFile() {
        try {
            blocks.close();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private ProblemException failure(IOException e) {
        failed = true;
        return Problem.ofFile(trail.file(header.sequence()), e).stop(e);
    }

    @Override
    public void close() {
        try {
            if (!failed && open == null) {
                sync();
                // An empty block vouches for the last full one, whose damage would otherwise pass for a torn write.
                writePending(true);
                force();
            }
        } finally {
            closeFile();
        }
    }
}
