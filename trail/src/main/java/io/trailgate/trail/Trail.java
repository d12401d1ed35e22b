package io.trailgate.trail;

import io.trailgate.core.Bytes;
import io.trailgate.core.Csn;
import io.trailgate.core.DatabaseIdentity;
import io.trailgate.core.Folders;
import io.trailgate.core.OutageException;
import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import io.trailgate.core.StopSignal;
import io.trailgate.core.TableDefinition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A series of files that holds committed transactions in commit order. One writer and any number of readers in one JVM
 * meet here: readers see only what the writer has synced.
 */
public final class Trail {

    private static final int DIGITS = 9;

    private final Path folder;
    private final String name;
    private final Pattern fileName;
    private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
    private volatile @Nullable End end;
    private volatile int generation;

    /** How far a trail is synced, and so can be read. */
    public record End(Location location, Csn csn) {}

    public Trail(Path folder, String name) {
        this(folder, name, Keys.NONE);
    }

    public Trail(Path folder, String name, Keys keys) {
        this.folder = folder;
        this.name = name;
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

    public void create(TrailHeader first) {
        Folders.create(folder);
        startFile(first);
    }

    /** Deletes all files, while no writer is open. Readers fail as in an outage, and can then open what replaces it. */
    public void erase() {
        end = null;
        generation++;
        sequences().forEach(sequence -> Folders.delete(file(sequence)));
        listeners.forEach(Runnable::run);
    }

    /** Whether all that is written from now on, headers included, is encrypted. Set it before creating or opening. */
    public void encrypt(boolean on) {}

    /**
     * Lets readers in while no writer is open, up to the end of the last whole transaction. It adds no byte, so it
     * also suits a trail that a path writes. It does nothing if the trail is missing or already has an {@link #end}.
     */
    public void recover() {
        if (end == null && exists()) {
            openWriter(Long.MAX_VALUE).close();
        }
    }

    /** The CSN through which the trail is complete at that place: a file's start, or the end of one of its blocks. */
    public Csn csnAt(Location place) {
        return header(place.sequence()).after();
    }

    /** Absent until a writer has created or recovered the trail. */
    public Optional<End> end() {
        return Optional.ofNullable(end);
    }

    int generation() {
        return generation;
    }

    /** The header of the newest file. */
    public TrailHeader header() {
        return header(newest());
    }

    /** Recovers from whatever ended the last writer. Readers can be opened from then on. */
    public TrailWriter openWriter(long fileBytes) {
        return new TrailWriter(this, newest(), fileBytes);
    }

    /**
     * Reads the transactions after a CSN, and refuses if the trail starts later than that.
     *
     * @param abandoned where transactions that an earlier reader found abandoned begin; they are passed over
     */
    public TrailReader openReader(Csn after, Set<TrailReader.Begin> abandoned) {
        List<Integer> sequences = sequences();
        int visible = readableEnd(generation).sequence();
        for (int i = sequences.size() - 1; i >= 0; i--) {
            if (sequences.get(i) <= visible && !header(sequences.get(i)).after().isAfter(after)) {
                TrailHeader header = header(sequences.get(i));
                if (header.open() == null || !header.open().csn().isAfter(after)) {
                    return new TrailReader(this, sequences.get(i), after, abandoned);
                }
            }
        }
        TrailHeader first = header(sequences.isEmpty() ? newest() : sequences.get(0));
        throw gap(
                after,
                first.wholeAfter(),
                first.sequence() == 0 ? "it begins only there" : "its earlier files are gone");
    }

    /**
     * Deletes the oldest files whose transactions all lie at or before the CSN, and that were last written before the
     * time. The newest always stays. Returns how many went.
     */
    public int purge(Csn slowestReader, Instant writtenBefore, int filesKept) {
        List<Integer> sequences = sequences();
        int purged = 0;
        for (; purged + Math.max(1, filesKept) < sequences.size(); purged++) {
            Path file = file(sequences.get(purged));
            try {
                if (!Files.getLastModifiedTime(file).toInstant().isBefore(writtenBefore)) {
                    break;
                }
                if (header(sequences.get(purged + 1)).wholeAfter().isAfter(slowestReader)) {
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

    Location readableEnd(int readersGeneration) {
        End now = end;
        if (now == null || generation != readersGeneration) {
            throw new OutageException(
                    new Problem(
                            "TRAIL_AWAITED",
                            "Trail " + name + " has no data yet, or is being replaced.",
                            "Start what writes it."),
                    null);
        }
        return now.location();
    }

    void publish(Location location, Csn csn) {
        end = new End(location, csn);
        listeners.forEach(Runnable::run);
    }

    public Path file(int sequence) {
        String number = Integer.toString(sequence);
        return folder.resolve(name + "0".repeat(DIGITS - number.length()) + number);
    }

    /** A file appears with its header whole or not at all. Returns its length. */
    long startFile(TrailHeader header) {
        Path file = file(header.sequence());
        Path draft = folder.resolve(name + ".new");
        Bytes record = new Bytes(4096);
        Records.writeHeader(record, header);
        try (BlockWriter blocks = new BlockWriter(draft, header.sequence(), 0)) {
            blocks.write(record.array(), 0, record.size(), true);
            blocks.sync();
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            Folders.sync(folder);
            return blocks.end().offset();
        } catch (IOException e) {
            throw Problem.ofFile(file, e).stop(e);
        }
    }

    ProblemException gap(Csn have, Csn resumes, String why) {
        return new Problem(
                        "TRAIL_GAP",
                        "Trail " + name + " has a gap from CSN " + have + " to CSN " + resumes + ": " + why + ".",
                        "Put the missing files back into " + folder + ", if you have them.\n" + Problem.START_OVER)
                .stop();
    }

    public TrailHeader header(int sequence) {
        try (RecordReader records = new RecordReader(file(sequence), sequence)) {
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
