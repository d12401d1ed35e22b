package io.trailgate.trail;

import io.trailgate.core.Csn;
import io.trailgate.core.DatabaseIdentity;
import io.trailgate.core.Folders;
import io.trailgate.core.OutageException;
import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import io.trailgate.core.StopSignal;
import io.trailgate.core.TableDefinition;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A series of files that holds committed transactions in commit order. One writer and any number of readers in one JVM
 * meet here: readers see only what the writer has synced. Whatever lists and then opens or deletes files holds this
 * object's lock, so that a purge pulls no file from under it.
 */
public final class Trail {

    private static final int DIGITS = 9;
    static final int MOST_FILES = 1_000_000_000;

    private final Path folder;
    private final String name;
    private final Keys keys;
    private final Pattern fileName;
    private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
    private final AtomicReference<@Nullable End> end = new AtomicReference<>();
    private final AtomicInteger generation = new AtomicInteger();
    private volatile boolean encrypts;

    /** How far a trail is synced, and so can be read. */
    public record End(Location location, Csn csn) {}

    public Trail(Path folder, String name) {
        this(folder, name, Keys.NONE);
    }

    public Trail(Path folder, String name, Keys keys) {
        this.folder = folder;
        this.name = name;
        this.keys = keys;
        fileName = Pattern.compile(Pattern.quote(name) + "\\d{" + DIGITS + "}");
    }

    public String name() {
        return name;
    }

    public boolean exists() {
        return !sequences().isEmpty();
    }

    /** Writes the first file of a trail that covers the tables, whole, after the CSN. */
    public void create(
            String writer, DatabaseIdentity source, Csn after, String resumeState, List<TableDefinition> tables) {
        List<TrailHeader.Coverage> coverage = tables.stream()
                .map(table -> new TrailHeader.Coverage(table, "", after))
                .toList();
        create(TrailHeader.first(writer, source, after, resumeState, coverage, false));
    }

    public synchronized void create(TrailHeader first) {
        try (BlockWriter blocks =
                new BlockWriter(new TrailAppender(this), keys, this::encrypts, FileLabel.of(first, 0), 0)) {
            blocks.startFile(first);
        }
    }

    /** Deletes all files, while no writer is open. Readers fail as in an outage, and can then open what replaces it. */
    public synchronized void erase() {
        generation.incrementAndGet();
        end.set(null);
        sequences().forEach(sequence -> Folders.delete(file(sequence)));
        listeners.forEach(Runnable::run);
    }

    /** Whether all that is written from now on, headers included, is encrypted. Set it before creating or opening. */
    public void encrypt(boolean on) {
        encrypts = on;
    }

    /**
     * Lets readers in while no writer is open, up to the end of the last whole transaction. It adds no byte, so it
     * also suits a trail that a path writes. It does nothing if the trail is missing or already has an {@link #end}.
     */
    public synchronized void recover() {
        BlockPlace whole = end.get() == null && exists() ? Tail.scan(this).whole() : null;
        if (whole != null) {
            Path file = file(whole.file().sequence());
            try (FileChannel channel = FileChannel.open(file)) {
                channel.force(false);
                Folders.sync(folder);
            } catch (IOException e) {
                throw Problem.ofFile(file, e).stop(e);
            }
            // An appender that is open may have come further meanwhile.
            if (end.compareAndSet(null, whole.asEnd())) {
                listeners.forEach(Runnable::run);
            }
        }
    }

    /** The CSN through which the trail is complete at that place: a file's start, or the end of one of its blocks. */
    public synchronized Csn csnAt(Location place) {
        recover();
        List<Integer> sequences = readableSequences();
        if (!sequences.contains(place.sequence())) {
            throw new Problem(
                            "BAD_POSITION",
                            "Trail " + name + " has no file number " + place.sequence() + ".",
                            sequences.isEmpty()
                                    ? "Start what writes the trail."
                                    : "Give a number from " + sequences.get(0) + " to "
                                            + sequences.get(sequences.size() - 1) + ", or a CSN.")
                    .stop();
        }
        try (BlockReader blocks = blocks(place.sequence())) {
            long limit = readableLength(blocks);
            long before = 0;
            while (blocks.offset() < limit) {
                if (!blocks.step(limit)) {
                    throw blocks.badBlock();
                }
                if (place.offset() == 0 || place.offset() == blocks.offset()) {
                    return blocks.place().csn();
                }
                if (place.offset() < blocks.offset()) {
                    throw noBoundary(place, before + " or " + blocks.offset());
                }
                before = blocks.offset();
            }
            throw noBoundary(place, before + ", where the file ends");
        }
    }

    private ProblemException noBoundary(Location place, String neighbours) {
        return new Problem(
                        "BAD_POSITION",
                        "No block of trail file " + file(place.sequence()) + " ends at offset " + place.offset() + ".",
                        "Give a CSN, or offset " + neighbours + ".")
                .stop();
    }

    /** Of the files that readers may see, ascending. */
    private List<Integer> readableSequences() {
        int visible = end().map(now -> now.location().sequence()).orElse(-1);
        return sequences().stream().filter(sequence -> sequence <= visible).toList();
    }

    /** The labels of the files that readers may see, ascending. */
    public synchronized List<FileLabel> labels() {
        return readableSequences().stream().map(this::label).toList();
    }

    private FileLabel label(int sequence) {
        try (BlockReader blocks = blocks(sequence)) {
            return blocks.label();
        }
    }

    /** Opens a file's blocks as they are stored, unless it is gone or readers may not see it yet. */
    public synchronized Optional<BlockReader> openBlocks(int sequence) {
        return end().filter(
                        now -> sequence >= 0 && sequence <= now.location().sequence() && Files.exists(file(sequence)))
                .map(now -> blocks(sequence));
    }

    private long readableLength(BlockReader blocks) {
        Location now = readableEnd(generation());
        return now.sequence() == blocks.label().sequence() ? now.offset() : blocks.fileLength();
    }

    /** Whether that very block is in the part of this trail that readers may see. */
    public synchronized boolean holds(BlockPlace block) {
        try (BlockReader blocks = openBlocks(block.file().sequence()).orElse(null)) {
            if (blocks == null || block.start() < Block.PREAMBLE || block.start() > blocks.fileLength()) {
                return false;
            }
            blocks.seek(block.start());
            return blocks.step(readableLength(blocks)) && blocks.place().equals(block);
        }
    }

    /**
     * Opens the trail, which need not exist, for blocks that were made elsewhere. All from the first bad block of the
     * newest file on is cut away, since it can be fetched again.
     */
    public synchronized TrailAppender openAppender() {
        return exists() ? new TrailAppender(this, Tail.scan(this)) : new TrailAppender(this);
    }

    /** Writes another edition of this trail into a sink, starting with that header, under this trail's keys. */
    public TrailWriter openEdition(
            TrailHeader first, long edition, BlockSink sink, BooleanSupplier encrypting, long fileBytes) {
        return new TrailWriter(
                new BlockWriter(sink, keys, encrypting, FileLabel.of(first, edition), 0), first, fileBytes);
    }

    /** Absent until a writer has created or recovered the trail. */
    public Optional<End> end() {
        return Optional.ofNullable(end.get());
    }

    /** Changes whenever the trail is erased. */
    public int generation() {
        return generation.get();
    }

    /** The header of the newest file. */
    public synchronized TrailHeader header() {
        return header(newest());
    }

    /** Recovers from whatever ended the last writer. Readers can be opened from then on. */
    public synchronized TrailWriter openWriter(long fileBytes) {
        return new TrailWriter(this, newest(), fileBytes);
    }

    /**
     * Reads the transactions after a CSN, and refuses if the trail starts later than that.
     *
     * @param abandoned where transactions that an earlier reader found abandoned begin; they are passed over
     */
    public synchronized TrailReader openReader(Csn after, Set<TrailReader.Begin> abandoned) {
        List<Integer> sequences = sequences();
        int visible = readableEnd(generation()).sequence();
        for (int i = sequences.size() - 1; i >= 0; i--) {
            if (sequences.get(i) <= visible
                    && !label(sequences.get(i)).wholeAfter().isAfter(after)) {
                return new TrailReader(this, sequences.get(i), after, abandoned);
            }
        }
        FileLabel first = label(sequences.isEmpty() ? newest() : sequences.get(0));
        throw gap(
                after,
                first.wholeAfter(),
                first.sequence() == 0 ? "it begins only there" : "its earlier files are gone");
    }

    /**
     * Deletes the oldest files whose transactions all lie at or before the CSN, and that were last written before the
     * time. The newest that readers see always stays. Returns how many went.
     */
    public synchronized int purge(Csn slowestReader, Instant writtenBefore, int filesKept) {
        List<Integer> sequences = end().isPresent() ? readableSequences() : sequences();
        int purged = 0;
        for (; purged + Math.max(1, filesKept) < sequences.size(); purged++) {
            Path file = file(sequences.get(purged));
            try {
                if (!Files.getLastModifiedTime(file).toInstant().isBefore(writtenBefore)) {
                    break;
                }
                if (label(sequences.get(purged + 1)).wholeAfter().isAfter(slowestReader)) {
                    break;
                }
                Files.delete(file);
            } catch (IOException e) {
                throw Problem.ofFile(file, e).stop(e);
            }
        }
        return purged;
    }

    public long sizeBytes() {
        return sequences().stream().mapToLong(n -> file(n).toFile().length()).sum();
    }

    /** Calls the listener, on the writer's thread, whenever there is more to read. */
    public StopSignal.Subscription onGrowth(Runnable listener) {
        listeners.add(listener);
        return () -> listeners.remove(listener);
    }

    /** Fails as in an outage if the trail has no end, or was erased since that {@link #generation}. */
    public Location readableEnd(int readersGeneration) {
        End now = end.get();
        if (now == null || generation() != readersGeneration) {
            throw new OutageException(
                    new Problem(
                            "TRAIL_AWAITED",
                            "Trail " + name + " has no data yet, or is being replaced.",
                            "Start what writes it."),
                    null);
        }
        return now.location();
    }

    void publish(End now) {
        if (!now.equals(end.getAndSet(now))) {
            listeners.forEach(Runnable::run);
        }
    }

    public Path file(int sequence) {
        String number = Integer.toString(sequence);
        return folder.resolve(name + "0".repeat(DIGITS - number.length()) + number);
    }

    Path folder() {
        return folder;
    }

    Path draft() {
        return folder.resolve(name + ".new");
    }

    Keys keys() {
        return keys;
    }

    boolean encrypts() {
        return encrypts;
    }

    BlockReader blocks(int sequence) {
        return new BlockReader(file(sequence), sequence, keys);
    }

    RecordReader records(int sequence) {
        return new RecordReader(file(sequence), sequence, keys);
    }

    ProblemException gap(Csn have, Csn resumes, String why) {
        return new Problem(
                        "TRAIL_GAP",
                        "Trail " + name + " has a gap from CSN " + have + " to CSN " + resumes + ": " + why + ".",
                        "Put the missing files back into " + folder + ", if you have them.\n" + Problem.START_OVER)
                .stop();
    }

    public TrailHeader header(int sequence) {
        try (RecordReader records = records(sequence)) {
            return records.header();
        }
    }

    /** Of the files that exist, ascending. */
    public List<Integer> sequences() {
        return Folders.list(folder).stream()
                .map(file -> file.getFileName().toString())
                .filter(fileName.asMatchPredicate())
                .map(file -> Integer.valueOf(file.substring(name.length())))
                .toList();
    }

    private int newest() {
        List<Integer> sequences = sequences();
        if (sequences.isEmpty()) {
            throw new Problem(
                            "TRAIL_GAP",
                            "Trail " + name + " has no files in " + folder + ".",
                            "Put them back, if you have them.\n" + Problem.START_OVER)
                    .stop();
        }
        return sequences.get(sequences.size() - 1);
    }
}
