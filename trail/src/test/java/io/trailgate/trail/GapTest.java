package io.trailgate.trail;

import static io.trailgate.trail.SampleTrail.START;
import static io.trailgate.trail.SampleTrail.assertStops;
import static org.assertj.core.api.Assertions.assertThat;

import io.trailgate.core.Csn;
import io.trailgate.trail.SampleTrail.Transaction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files that are lost, swapped or purged. */
class GapTest {
    @TempDir
    Path folder;

    private SampleTrail sample;
    private Trail trail;

    @BeforeEach
    void create() {
        sample = new SampleTrail(folder.resolve("ours"));
        trail = sample.trail;
    }

    @Test
    void aTrailThatStartsTooLateIsRefused() {
        sample.writeFiles(0x20);
        assertStops(() -> sample.read(new Csn(9)), "TRAIL_GAP", "from CSN 0/9 to CSN 0/A");
    }

    @Test
    void aMissingFileStopsAfterAllBeforeIt() throws IOException {
        List<Transaction> written = sample.writeFiles(0x20, 0x30, 0x40);
        Files.delete(trail.file(1));
        List<Transaction> read = new ArrayList<>();
        assertStops(() -> sample.read(START, read), "TRAIL_GAP", "from CSN 0/20 to CSN 0/30", "aa000000001");
        assertThat(read).containsExactly(written.get(0));
        assertThat(sample.read(new Csn(0x30))).containsExactly(written.get(2));
    }

    @Test
    void aTrailWithNoFilesIsRefused() throws IOException {
        Files.delete(trail.file(0));
        assertStops(sample::recover, "TRAIL_GAP", "no files");
    }

    @Test
    void aFileOfAnotherTrailIsRefused() throws IOException {
        SampleTrail other = new SampleTrail(folder.resolve("theirs"));
        other.writeFiles(0x20, 0x30);
        sample.writeFiles(0x20, 0x30);
        Files.copy(other.trail.file(1), trail.file(1), StandardCopyOption.REPLACE_EXISTING);
        assertStops(() -> sample.read(START), "TRAIL_GAP", "aa000000001 belongs to another trail");
    }

    @Test
    void aFileUnderAnotherNumberIsRefused() throws IOException {
        sample.writeFiles(0x20, 0x30, 0x40);
        Files.copy(trail.file(2), trail.file(1), StandardCopyOption.REPLACE_EXISTING);
        assertStops(() -> sample.read(START), "TRAIL_DAMAGED", "aa000000001");
    }

    @Test
    void aFileShortenedByWholeBlocksIsNoticed() throws IOException {
        long headerOnly = trail.sizeBytes();
        sample.writeFiles(0x20, 0x30);
        sample.cut(0, headerOnly);
        assertStops(() -> sample.read(START), "TRAIL_DAMAGED", "aa000000000", "offset " + headerOnly, "CSN 0/20");
    }

    @Test
    void purgeNeverPassesTheSlowestReader() {
        List<Transaction> written = new ArrayList<>();
        try (TrailWriter writer = trail.openWriter(SampleTrail.TINY_FILES)) {
            for (long csn = 20; csn <= 60; csn += 10) {
                written.add(
                        csn == 40
                                ? sample.write(writer, csn, 900_000, 900_000, 900_000)
                                : sample.write(writer, csn, 5));
                writer.sync();
            }
        }
        for (long slowest = 10; slowest <= 65; slowest += 5) {
            Csn at = new Csn(slowest);
            int purged = trail.purge(at, Instant.MAX, 1);
            assertThat(purged > 0).as("purged at %s", slowest).isEqualTo(slowest > 10 && slowest % 10 == 0);
            assertThat(sample.read(at))
                    .isEqualTo(written.stream()
                            .filter(each -> each.commit().csn().isAfter(at))
                            .toList());
        }
        assertThat(trail.sequences()).hasSize(1);
        assertStops(() -> sample.read(new Csn(0x30)), "TRAIL_GAP", "from CSN 0/30 to CSN 0/3C");
    }

    @Test
    void purgeKeepsFilesForTheirRetentionTime() {
        sample.writeFiles(20, 30);
        assertThat(trail.purge(new Csn(30), Instant.EPOCH, 1)).isZero();
        assertThat(trail.purge(new Csn(30), Instant.MAX, 1)).isEqualTo(2);
    }
}
