package io.trailgate.trail;

import static io.trailgate.trail.SampleTrail.START;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.trailgate.core.Csn;
import io.trailgate.core.Folders;
import io.trailgate.core.ProblemException;
import io.trailgate.trail.SampleTrail.Transaction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.lifecycle.BeforeTry;

/** Trails of random shape, cut or damaged at a random byte. */
class DamageTest {
    private static final int[] VALUE_SIZES = {0, 1, 30, 31, 301, 5000, 5001, 300_000, 700_000, 1_200_000};

    /** Where the trail ended after a sync, and how many transactions it then held. */
    private record Synced(Location end, int transactions) {}

    private final List<Transaction> written = new ArrayList<>();
    private final List<Synced> syncs = new ArrayList<>();
    private SampleTrail sample;
    private int newest;

    @BeforeTry
    void create() throws IOException {
        sample = new SampleTrail(Files.createTempDirectory("trailgate-trail-"));
        written.clear();
        syncs.clear();
    }

    @AfterTry
    void delete() {
        Folders.delete(sample.folder);
    }

    @Property(tries = 120, seed = "1")
    void aCutTailRecoversToWholeTransactions(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        fill(random);
        // A crash at any moment: the files after that one do not exist yet.
        int file = random.nextInt(newest + 1);
        for (int later = file + 1; later <= newest; later++) {
            Files.delete(sample.trail.file(later));
        }
        cutTail(file, offsetIn(file, random));
    }

    private void cutTail(int file, int length) throws IOException {
        long headerEnd;
        try (RecordReader records = sample.trail.records(file)) {
            headerEnd = records.offset();
        }
        sample.cut(file, length);

        if (length < headerEnd) {
            assertStopsAt(file, length);
        } else {
            assertRecovers(syncs.stream()
                    .filter(sync -> sync.end().sequence() < file
                            || (sync.end().sequence() == file && sync.end().offset() <= length))
                    .mapToInt(Synced::transactions)
                    .max()
                    .orElse(0));
        }
    }

    @Property(tries = 40, seed = "2")
    void aCutInAnEarlierFileStops(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        fill(random);
        written.addAll(sample.writeFiles(900));
        int file = random.nextInt(newest + 1);
        int length = offsetIn(file, random);
        sample.cut(file, length);
        assertStopsAt(file, length);
    }

    @Property(tries = 120, seed = "3")
    void damageToSyncedBytesIsNeverCutSilently(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        fill(random);
        int file = random.nextInt(newest + 1);
        damage(file, offsetIn(file, random), 1 + random.nextInt(255));
    }

    private void damage(int file, int offset, int bits) throws IOException {
        byte[] content = Files.readAllBytes(sample.trail.file(file));
        content[offset] ^= (byte) bits;
        Files.write(sample.trail.file(file), content);

        if (file == newest && offset >= content.length - Block.HEADER) {
            assertRecovers(written.size()); // only the empty block that closes the file
        } else {
            assertStopsAt(file, offset);
            assertThat(Files.readAllBytes(sample.trail.file(file))).startsWith(content);
        }
    }

    @Example
    void everyByteOfASmallTrailIsTried() throws IOException {
        try (TrailWriter writer = sample.trail.openWriter(SampleTrail.ONE_FILE)) {
            for (int csn = 20; csn <= 30; csn += 10) {
                written.add(sample.write(writer, csn, 1, 0));
                writer.sync();
                syncs.add(new Synced(sample.trail.end().orElseThrow().location(), written.size()));
            }
        }
        newest = 0;
        byte[] whole = Files.readAllBytes(sample.trail.file(0));
        for (int offset = 0; offset < whole.length; offset++) {
            Files.write(sample.trail.file(0), whole);
            cutTail(0, offset);
            Files.write(sample.trail.file(0), whole);
            damage(0, offset, 1 << (offset % 8));
        }
    }

    /** After a power cut, later unsynced blocks may have reached the disk while an earlier one has not. */
    @Property(tries = 20, seed = "4")
    void aHoleInUnsyncedBytesIsCutAway(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        fill(random);
        Path file = sample.trail.file(newest);
        int synced = (int) Files.size(file);
        byte[] content;
        try (TrailWriter writer = sample.trail.openWriter(SampleTrail.ONE_FILE)) {
            sample.write(writer, 900, 300_001, 300_000, 1_200_000, 300_000);
            content = Files.readAllBytes(file);
        }
        content[synced + random.nextInt(content.length - synced)] ^= 1;
        Files.write(file, content);
        assertRecovers(written.size());
    }

    private void fill(Random random) {
        long fileBytes = new long[] {SampleTrail.TINY_FILES, 3000, SampleTrail.ONE_FILE}[random.nextInt(3)];
        int sizes = random.nextInt(3) == 0 ? VALUE_SIZES.length : 7;
        try (TrailWriter writer = sample.trail.openWriter(fileBytes)) {
            for (int count = 1 + random.nextInt(6), csn = 20; written.size() < count; csn += 10) {
                written.add(sample.write(
                        writer,
                        csn,
                        random.ints(1 + random.nextInt(3), 0, sizes)
                                .map(i -> VALUE_SIZES[i])
                                .toArray()));
                if (random.nextInt(4) == 0) {
                    writer.position(new Csn(csn + 5));
                }
                if (random.nextBoolean()) {
                    writer.sync();
                    syncs.add(new Synced(sample.trail.end().orElseThrow().location(), written.size()));
                }
            }
        }
        newest = sample.trail.header().sequence();
    }

    /** Favours the end, where the bytes are few and the cases many. */
    private int offsetIn(int file, Random random) throws IOException {
        int length = (int) Files.size(sample.trail.file(file));
        return length - 1 - random.nextInt(random.nextInt(3) == 0 ? 100 : length);
    }

    private void assertRecovers(int atLeast) {
        List<Transaction> expected;
        try (TrailWriter writer = sample.trail.openWriter(3000)) {
            expected = new ArrayList<>(written.stream()
                    .filter(each -> !each.commit().csn().isAfter(writer.through()))
                    .toList());
            assertThat(expected).hasSizeGreaterThanOrEqualTo(atLeast);
            assertThat(sample.read(START)).isEqualTo(expected);
            expected.add(sample.write(writer, 1000, 31));
        }
        sample.recover();
        assertThat(sample.read(START)).isEqualTo(expected);
    }

    private void assertStopsAt(int file, int offset) {
        List<Transaction> read = new ArrayList<>();
        ProblemException stop = catchThrowableOfType(ProblemException.class, () -> {
            sample.recover();
            sample.read(START, read);
        });
        assertThat(stop).hasMessageContaining(sample.trail.file(file).toString());
        assertThat(read).isEqualTo(written.subList(0, read.size()));
        if (stop.problem().code().equals("FORMAT_TOO_NEW")) {
            assertThat(offset).as("damage to the version").isBetween(Block.FORMAT_AT, Block.FORMAT_AT + 1);
        } else {
            int named = Integer.parseInt(stop.problem().what().replaceAll(".* is damaged at offset (\\d+):.*", "$1"));
            assertThat(named).isBetween(offset - Block.HEADER - Block.LARGEST_CONTENT, offset);
        }
    }
}
