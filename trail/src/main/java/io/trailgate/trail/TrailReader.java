package io.trailgate.trail;

import static java.util.Objects.requireNonNull;

import io.trailgate.core.Bytes;
import io.trailgate.core.Commit;
import io.trailgate.core.Csn;
import io.trailgate.core.Heartbeat;
import io.trailgate.core.Operation;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the transactions after a CSN. It skips an overlap and refuses a gap. */
public final class TrailReader implements AutoCloseable {
    /** What the reader has come to. */
    public enum Event {
        /** The transaction that {@link #commit} describes starts. */
        BEGIN,
        /** One of its changes, for {@link #copyChange}. */
        CHANGE,
        COMMIT,
        /** Its writer died before finishing it. Undo its changes; it follows again, whole. */
        ABANDON,
        /** {@link #through} has moved with no transaction. */
        POSITION,
        /** Between transactions: {@link #header} has other tables than before, by whose numbers the next changes go. */
        TABLES,
        /** Between transactions: see {@link #heartbeat}. */
        HEARTBEAT,
        /** There is nothing more for now. */
        END
    }

    /** Tells one writing of a transaction from another: its CSN, and the end of the block where it begins. */
    public record Begin(Csn csn, Location block) {}

    private final Trail trail;
    private final Set<Begin> abandoned;
    private RecordReader records;
    private Csn through;

    /** How far the files have been read, which lies before {@link #through} while an overlap is skipped. */
    private Csn passed;

    private @Nullable Commit commit;
    private int beginSequence;
    private long beginOffset;
    private boolean skipping = true;
    private boolean tablesChanged;
    private boolean delivering;
    private boolean abandonedUnseen;
    private boolean encrypted;
    private @Nullable Heartbeat heartbeat;
    private final int generation;

    TrailReader(Trail trail, int sequence, Csn after, Set<Begin> abandoned) {
        this.trail = trail;
        this.abandoned = abandoned;
        generation = trail.generation();
        records = open(sequence);
        through = after;
        passed = records.header().after();
        commit = records.header().open();
    }

    public TrailHeader header() {
        return records.header();
    }

    /** Everything up to here has been delivered. */
    public Csn through() {
        return through;
    }

    /** The transaction in hand. */
    public Commit commit() {
        return requireNonNull(commit);
    }

    /** Where it begins. */
    public Begin begin() {
        return new Begin(commit().csn(), new Location(beginSequence, beginOffset));
    }

    public Heartbeat heartbeat() {
        return requireNonNull(heartbeat);
    }

    /** The end of the block in hand. */
    public Location location() {
        return new Location(header().sequence(), records.offset());
    }

    /** Whether any block that was read so far was encrypted. */
    public boolean encrypted() {
        return encrypted || records.encrypted();
    }

    public int changeLength() {
        return records.length();
    }

    /** Appends the change in the form that {@link Change} reads. */
    public void copyChange(Bytes out) {
        records.copyTo(out);
    }

    public Event next() {
        while (true) {
            if (abandonedUnseen) {
                abandonedUnseen = false;
                return Event.ABANDON;
            } else if (tablesChanged) {
                tablesChanged = false;
                return Event.TABLES;
            } else if (records.next()) {
                Event event = interpret();
                if (event != null) {
                    return event;
                }
            } else if (!reachFurther()) {
                return Event.END;
            }
        }
    }

    private @Nullable Event interpret() {
        switch (records.type()) {
            case Records.BEGIN -> {
                commit = Records.readCommit(records.body());
                beginSequence = header().sequence();
                beginOffset = records.offset();
                skipping = !commit.csn().isAfter(through) || (!abandoned.isEmpty() && abandoned.contains(begin()));
                delivering = !skipping;
                return skipping ? null : Event.BEGIN;
            }
            case Records.COMMIT -> {
                delivering = false;
                return pass(commit().csn()) ? Event.COMMIT : null;
            }
            case Records.ABANDON -> {
                delivering = false;
                return skipping ? null : Event.ABANDON;
            }
            case Records.POSITION -> {
                return pass(Csn.read(records.body())) ? Event.POSITION : null;
            }
            case Records.HEARTBEAT -> {
                ByteBuffer body = records.body();
                heartbeat = new Heartbeat(Bytes.getString(body), body.getLong(), body.getLong());
                return through.isAfter(passed) ? null : Event.HEARTBEAT;
            }
            case Records.RESUME_STATE -> {
                return null;
            }
            default -> {
                if (Operation.ofCode(records.type()) == null) {
                    records.requireOptional();
                    return null;
                }
                return skipping ? null : Event.CHANGE;
            }
        }
    }

    private boolean pass(Csn csn) {
        passed = csn;
        boolean later = csn.isAfter(through);
        if (later) {
            through = csn;
        }
        return later;
    }

    /** Takes in what has been synced meanwhile, or moves to the next file. Tells whether there was any. */
    private boolean reachFurther() {
        Location end = trail.readableEnd(generation);
        boolean newest = end.sequence() == header().sequence();
        long limit = newest ? end.offset() : records.fileLength();
        if (limit > records.offset()) {
            records.limit(limit);
            return true;
        }
        if (!newest) {
            synchronized (trail) {
                nextFile(trail.readableEnd(generation).sequence());
            }
        }
        return !newest;
    }

    private void nextFile(int visible) {
        int expected = header().sequence() + 1;
        int sequence = Files.exists(trail.file(expected))
                ? expected
                : trail.sequences().stream()
                        .filter(later -> later > expected)
                        .findFirst()
                        .orElse(expected);
        String missing = "file " + trail.file(expected).getFileName() + " is missing";
        if (sequence > visible || !Files.exists(trail.file(sequence))) {
            throw trail.gap(passed, passed, missing);
        }
        TrailHeader next = trail.header(sequence);
        if (!next.trailId().equals(header().trailId())) {
            throw trail.gap(passed, next.after(), trail.file(sequence).getFileName() + " belongs to another trail");
        }
        if (sequence != expected) {
            if (next.wholeAfter().isAfter(through)) {
                throw trail.gap(passed, next.after(), missing);
            }
            // A purge took files that committed nothing new for this reader.
            abandonedUnseen = delivering;
            delivering = false;
            skipping = true;
            passed = next.after();
            commit = next.open() == null ? commit : next.open();
        } else if (next.previousLength() != records.offset() || !next.after().equals(passed)) {
            throw records.damage("it should be " + next.previousLength() + " bytes long and reach CSN " + next.after());
        }
        tablesChanged = !next.tables().equals(header().tables());
        encrypted = encrypted();
        records.close();
        records = open(sequence);
    }

    private RecordReader open(int sequence) {
        RecordReader opened = trail.records(sequence);
        opened.limit(opened.offset());
        return opened;
    }

    @Override
    public void close() {
        records.close();
    }
}
