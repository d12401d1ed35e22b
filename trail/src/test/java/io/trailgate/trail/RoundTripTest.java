package io.trailgate.trail;

import static io.trailgate.trail.SampleTrail.ONE_FILE;
import static io.trailgate.trail.SampleTrail.START;
import static io.trailgate.trail.SampleTrail.TINY_FILES;
import static io.trailgate.trail.SampleTrail.events;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trailgate.core.Csn;
import io.trailgate.trail.SampleTrail.Transaction;
import io.trailgate.trail.TrailReader.Event;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RoundTripTest {
    private SampleTrail sample;
    private Trail trail;

    @BeforeEach
    void create(@TempDir Path folder) {
        sample = new SampleTrail(folder);
        trail = sample.trail;
    }

    @Test
    void everyFileOpensAlone() {
        try (TrailWriter writer = trail.openWriter(TINY_FILES)) {
            writer.resumeState("second state");
            sample.write(writer, 20, 5);
        }
        TrailHeader first = trail.header(0);
        assertThat(first.resumeState()).isEqualTo("first state");
        assertThat(trail.header())
                .isEqualTo(new TrailHeader(
                        first.trailId(),
                        1,
                        trail.file(0).toFile().length(),
                        "EXT1",
                        SampleTrail.SOURCE,
                        new Csn(20),
                        null,
                        "second state",
                        List.of(new TrailHeader.Coverage(SampleTrail.TABLE, "", START)),
                        false));
    }

    @ParameterizedTest
    @ValueSource(longs = {TINY_FILES, 400_000, ONE_FILE})
    void transactionsAndValuesSpanBlocksAndFiles(long fileBytes) {
        List<Transaction> written = new ArrayList<>();
        try (TrailWriter writer = trail.openWriter(fileBytes)) {
            written.add(sample.write(writer, 20, 0, 1, 2));
            written.add(sample.write(writer, 30, IntStream.range(0, 3000).toArray()));
            written.add(sample.write(writer, 40, 3, 1_500_001, 3_000_000, 3));
            written.add(sample.write(writer, 50, 7));
        }
        assertThat(trail.sequences().stream()
                        .anyMatch(file -> trail.header(file).open() != null))
                .isEqualTo(fileBytes != ONE_FILE);
        for (int done = 0; done <= written.size(); done++) {
            assertThat(sample.read(new Csn(10 + 10L * done))).isEqualTo(written.subList(done, written.size()));
        }
    }

    @Test
    void aBlockMayEndAnywhereInARecordsFrame() {
        List<Transaction> written = new ArrayList<>();
        try (TrailWriter writer = trail.openWriter(ONE_FILE)) {
            for (int shortBy = 40; shortBy < 80; shortBy++) {
                written.add(sample.write(writer, 20L * shortBy, Block.LARGEST_CONTENT - shortBy, 9));
                writer.sync();
            }
        }
        assertThat(sample.read(START)).isEqualTo(written);
    }

    @Test
    void readersSeeOnlyWhatIsSynced() {
        try (TrailWriter writer = trail.openWriter(ONE_FILE);
                TrailReader reader = trail.openReader(START, Set.of())) {
            sample.write(writer, 20, 600_001);
            assertThat(trail.sizeBytes()).isGreaterThan(500_000);
            assertThat(events(reader)).isEmpty();
            assertThat(writer.durable()).isEqualTo(START);
            writer.sync();
            assertThat(events(reader)).containsExactly(Event.BEGIN, Event.CHANGE, Event.COMMIT);
            assertThat(writer.durable()).isEqualTo(new Csn(20));
        }
    }

    @Test
    void positionsAndResumeStateSurviveARestart() {
        try (TrailWriter writer = trail.openWriter(ONE_FILE)) {
            writer.position(new Csn(15));
            writer.resumeState("second state");
            writer.position(new Csn(25));
        }
        try (TrailWriter writer = trail.openWriter(ONE_FILE);
                TrailReader reader = trail.openReader(new Csn(15), Set.of())) {
            assertThat(writer.durable()).isEqualTo(new Csn(25));
            assertThat(writer.resumeState()).isEqualTo("second state");
            assertThat(events(reader)).containsExactly(Event.POSITION);
            assertThat(reader.through()).isEqualTo(new Csn(25));
        }
    }

    @Test
    void aReaderAheadOfTheTrailSkipsTheOverlap() {
        try (TrailWriter writer = trail.openWriter(TINY_FILES);
                TrailReader reader = trail.openReader(new Csn(35), Set.of())) {
            for (long csn : new long[] {20, 30, 40}) {
                sample.write(writer, csn, 5);
                writer.sync();
            }
            assertThat(events(reader)).containsExactly(Event.BEGIN, Event.CHANGE, Event.COMMIT);
            assertThat(reader.commit().csn()).isEqualTo(new Csn(40));
        }
    }

    @Test
    void theWriterRefusesToGoBack() {
        try (TrailWriter writer = trail.openWriter(ONE_FILE)) {
            writer.position(new Csn(20));
            assertThatThrownBy(() -> sample.write(writer, 20, 5)).isInstanceOf(IllegalArgumentException.class);
            assertThatThrownBy(() -> writer.position(new Csn(19))).isInstanceOf(IllegalArgumentException.class);
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {TINY_FILES, ONE_FILE})
    void anUnfinishedTransactionIsAbandonedAndFollowsAgain(long fileBytes) throws IOException {
        try (TrailWriter writer = trail.openWriter(fileBytes)) {
            sample.write(writer, 20, 300_001);
        }
        // Loses the block that holds the commit, and all after it.
        if (fileBytes == ONE_FILE) {
            sample.cut(0, trail.sizeBytes() - Block.HEADER - 1);
        } else {
            Files.delete(trail.file(2));
            sample.cut(1, trail.file(1).toFile().length() - 1);
        }
        Transaction again;
        try (TrailWriter writer = trail.openWriter(fileBytes)) {
            assertThat(writer.through()).isEqualTo(START);
            again = sample.write(writer, 20, 300_001);
        }
        assertThat(sample.read(START)).containsExactly(again);

        // From the first file, as a reader that was there already; a new one may start past the abandoned part.
        TrailReader.Begin abandoned;
        try (TrailReader reader = new TrailReader(trail, 0, START, Set.of())) {
            assertThat(reader.next()).isEqualTo(Event.BEGIN);
            abandoned = reader.begin();
            assertThat(events(reader))
                    .containsExactly(Event.CHANGE, Event.ABANDON, Event.BEGIN, Event.CHANGE, Event.COMMIT);
        }
        try (TrailReader reader = new TrailReader(trail, 0, START, Set.of(abandoned))) {
            assertThat(events(reader)).containsExactly(Event.BEGIN, Event.CHANGE, Event.COMMIT);
        }
    }
}
