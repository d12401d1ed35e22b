package io.trailgate.trail;

import static java.util.Objects.requireNonNull;

import io.trailgate.core.Bytes;
import io.trailgate.core.Commit;
import io.trailgate.core.CrashPoint;
import io.trailgate.core.Csn;
import io.trailgate.core.Heartbeat;
import io.trailgate.core.Operation;
import io.trailgate.core.TransactionSpool;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Appends transactions to a trail. Its synced tail is the Extract's checkpoint, so the two cannot disagree. After a
 * failure it is good only for closing.
 */
public final class TrailWriter implements AutoCloseable {
    private final long fileBytes;
    private final Bytes pending = new Bytes(2 * Block.LARGEST_CONTENT);
    private final TransactionSpool.Pieces append = this::append;
    private TrailHeader header;
    private final BlockWriter blocks;
    private Csn through;
    private Csn durable;
    private String resumeState;
    private @Nullable Commit open;
    private long unsyncedBytes;
    private boolean failed;

    /** Recovers the newest file. It is read whole before any byte is cut, so a missing key costs nothing. */
    TrailWriter(Trail trail, int sequence, long fileBytes) {
        this.fileBytes = fileBytes;
        Tail tail = soundTail(trail, sequence);
        try (RecordReader records = trail.records(sequence)) {
            header = records.header();
            through = header.after();
            resumeState = header.resumeState();
            open = header.open();
            records.limit(tail.last().end());
            while (records.next()) {
                recover(records);
            }
        }
        durable = through;
        blocks = new BlockWriter(
                new TrailAppender(trail, tail),
                trail.keys(),
                trail::encrypts,
                tail.last().file(),
                tail.last().end());
        if (open != null) {
            // Its start may have been synced, so it stays, and the source will send the transaction again.
            abandon();
            sync();
        }
    }

    /** Starts with a new file, between transactions. */
    TrailWriter(BlockWriter blocks, TrailHeader first, long fileBytes) {
        this.blocks = blocks;
        this.fileBytes = fileBytes;
        header = first;
        through = first.after();
        durable = through;
        resumeState = first.resumeState();
        blocks.startFile(first);
    }

    /** The end of the file's last whole record. Stops if bad bytes after it had been synced. */
    private static Tail soundTail(Trail trail, int sequence) {
        try (BlockReader reader = trail.blocks(sequence)) {
            long length = reader.fileLength();
            BlockPlace last = null;
            while (reader.step(length)) {
                last = reader.has(Block.ENDS_RECORD) ? reader.place() : last;
            }
            // The header is synced before its file gets its name.
            if (last == null || reader.failedBelowSynced(length)) {
                throw reader.badBlock();
            }
            reader.seek(last.start());
            return new Tail(last, reader.step(length) && reader.has(Block.ENDS_WHOLE) ? last : null);
        }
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
        writeIfFull(true);
    }

    /** Voids the open transaction, at the end of one of its records. */
    void abandon() {
        Records.start(pending, Records.ABANDON);
        open = null;
    }

    /** Between transactions. */
    public void heartbeat(Heartbeat beat) {
        int mark = Records.start(pending, Records.HEARTBEAT);
        Records.end(
                pending.putString(beat.extract()).putLong(beat.sourceMicros()).putLong(beat.extractMicros()), mark);
        writeIfFull(true);
    }

    /** Between transactions: starts the next file, from which on the trail covers these tables. */
    public void roll(List<TrailHeader.Coverage> tables, String state) {
        sync();
        resumeState = state;
        startNextFile(tables);
    }

    /** Extends the coverage over a stretch of log that holds nothing for this trail. */
    public void position(Csn csn) {
        requireLater(csn);
        int mark = Records.start(pending, Records.POSITION);
        csn.write(pending);
        Records.end(pending, mark);
        through = csn;
        writeIfFull(true);
    }

    public void resumeState(String state) {
        int mark = Records.start(pending, Records.RESUME_STATE);
        Records.end(pending.putString(state), mark);
        resumeState = state;
        writeIfFull(true);
    }

    private void requireLater(Csn csn) {
        if (!csn.isAfter(through)) {
            throw new IllegalArgumentException("CSN " + csn + " does not follow " + through);
        }
    }

    private void append(byte[] data, int at, int length, boolean endsRecord) {
        pending.put(data, at, length);
        if (writeIfFull(endsRecord) && endsRecord) {
            rollIfFull();
        }
    }

    /** Leaves room for the next record, so that a block seldom spills over into a tiny one, and a commit never does. */
    private boolean writeIfFull(boolean endsRecord) {
        boolean full = pending.size() >= Block.LARGEST_CONTENT * 7 / 8;
        if (full) {
            writePending(endsRecord);
        }
        return full;
    }

    private void writePending(boolean endsRecord) {
        attempt(() -> blocks.write(pending, Block.flags(endsRecord, open == null), through));
        unsyncedBytes += pending.size();
        pending.truncate(0);
        CrashPoint.AFTER_TRAIL_WRITE.reached();
    }

    /** Between transactions: makes all that was added durable, and shows it to readers. */
    public void sync() {
        if (unsyncedBytes() > 0) {
            writePending(true);
            force();
            durable = through;
            rollIfFull();
        }
    }

    private void force() {
        attempt(blocks::sync);
        unsyncedBytes = 0;
        CrashPoint.AFTER_TRAIL_SYNC.reached();
    }

    private void rollIfFull() {
        if (blocks.length() >= fileBytes) {
            startNextFile(header.tables());
        }
    }

    private void startNextFile(List<TrailHeader.Coverage> tables) {
        force();
        header = header.next(blocks.length(), through, open, resumeState, tables);
        attempt(() -> blocks.startFile(header));
        CrashPoint.AFTER_TRAIL_ROLL.reached();
    }

    private void attempt(Runnable step) {
        failed = true;
        step.run();
        failed = false;
    }

    @Override
    public void close() {
        try (blocks) {
            if (!failed && open == null) {
                sync();
                // An empty block vouches for the last full one, whose damage would otherwise pass for a torn write.
                writePending(true);
                force();
            }
        }
    }
}
