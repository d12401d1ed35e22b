package io.trailgate.trail;

import static io.trailgate.trail.SampleTrail.ONE_FILE;
import static io.trailgate.trail.SampleTrail.START;
import static io.trailgate.trail.SampleTrail.TABLE;
import static io.trailgate.trail.SampleTrail.TINY_FILES;
import static io.trailgate.trail.SampleTrail.assertStops;
import static io.trailgate.trail.SampleTrail.events;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trailgate.core.Commit;
import io.trailgate.core.Csn;
import io.trailgate.core.Heartbeat;
import io.trailgate.core.OutageException;
import io.trailgate.trail.TrailReader.Event;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where a trail ends, and what readers meet while it is recovered, rolled, purged or erased. */
class EndTest {
    private SampleTrail sample;
    private Trail trail;

    @BeforeEach
    void create(@TempDir Path folder) {
        sample = new SampleTrail(folder);
        trail = sample.trail;
    }

    @Test
    void aNewTrailEndsAfterItsHeader() {
        assertThat(trail.end()).contains(new Trail.End(new Location(0, trail.sizeBytes()), START));
    }

    @ParameterizedTest
    @ValueSource(longs = {100_000, ONE_FILE})
    void recoverAddsNoByteAndHidesAnOpenTransaction(long fileBytes) throws IOException {
        Trail.End whole;
        try (TrailWriter writer = trail.openWriter(fileBytes)) {
            sample.write(writer, 20, 31);
            writer.sync();
            whole = trail.end().orElseThrow();
            byte[] change = new byte[300_005];
            new Random(1).nextBytes(change);
            ByteBuffer.wrap(change).put((byte) 'I').putInt(300_000);
            writer.begin(new Commit(new Csn(30), 0, 0, "")).accept(change, 0, change.length, true);
        }
        Files.write(trail.file(trail.header().sequence()), new byte[200], StandardOpenOption.APPEND);
        long size = trail.sizeBytes();
        Trail again = new Trail(sample.folder, "aa");
        again.recover();
        assertThat(again.end()).contains(whole);
        assertThat(again.sizeBytes()).isEqualTo(size);
        try (TrailReader reader = again.openReader(START, Set.of())) {
            assertThat(events(reader)).containsExactly(Event.BEGIN, Event.CHANGE, Event.COMMIT);
            again.openWriter(fileBytes).close();
            assertThat(events(reader)).containsExactly(Event.BEGIN, Event.CHANGE, Event.ABANDON);
        }
    }

    @Test
    void onlyBlockBoundariesHaveACsn() {
        long header = trail.sizeBytes();
        try (TrailWriter writer = trail.openWriter(ONE_FILE)) {
            sample.write(writer, 20, 31);
            writer.sync();
            long end = trail.sizeBytes();
            assertThat(trail.csnAt(new Location(0, 0))).isEqualTo(START);
            assertThat(trail.csnAt(new Location(0, header))).isEqualTo(START);
            assertThat(trail.csnAt(new Location(0, end))).isEqualTo(new Csn(20));
            assertStops(() -> trail.csnAt(new Location(0, end - 1)), "BAD_POSITION", header + " or " + end);
            assertStops(() -> trail.csnAt(new Location(0, end + 1)), "BAD_POSITION", end + ", where the file ends");
            assertStops(() -> trail.csnAt(new Location(1, 0)), "BAD_POSITION", "no file number 1");
        }
    }

    @Test
    void readersHearOfHeartbeatsAndNewTables() {
        Heartbeat beat = new Heartbeat("EXT1", 5, 6);
        try (TrailWriter writer = trail.openWriter(ONE_FILE);
                TrailReader reader = trail.openReader(START, Set.of())) {
            writer.heartbeat(beat);
            writer.roll(writer.header().tables(), "same tables");
            writer.roll(List.of(), "none");
            assertThat(events(reader)).containsExactly(Event.HEARTBEAT, Event.TABLES);
            assertThat(reader.heartbeat()).isEqualTo(beat);
            assertThat(reader.header().tables()).isEmpty();
        }
    }

    @Test
    void aReaderOutlivesThePurgeOfFilesThatHeldNothingForIt() {
        try (TrailWriter writer = trail.openWriter(TINY_FILES);
                TrailReader reader = trail.openReader(START, Set.of())) {
            writer.roll(writer.header().tables(), "");
            writer.roll(writer.header().tables(), "");
            sample.write(writer, 20, 31);
            writer.sync();
            assertThat(trail.purge(START, Instant.MAX, 1)).isEqualTo(2);
            assertThat(events(reader)).containsExactly(Event.BEGIN, Event.CHANGE, Event.COMMIT);
        }
    }

    @Test
    void anErasedTrailFailsItsReadersAndMakesWayForALoad() {
        try (TrailReader reader = trail.openReader(START, Set.of())) {
            trail.erase();
            assertThat(trail.exists()).isFalse();
            trail.create(TrailHeader.first(
                    "LOAD",
                    SampleTrail.SOURCE,
                    new Csn(0),
                    "",
                    List.of(new TrailHeader.Coverage(TABLE, "", START)),
                    true));
            assertThatThrownBy(reader::next).isInstanceOf(OutageException.class);
        }
        try (TrailWriter writer = trail.openWriter(TINY_FILES)) {
            sample.write(writer, 1, 31);
            writer.position(TrailHeader.LOAD_END);
        }
        assertThat(trail.header().load()).isTrue();
        assertThat(trail.end().orElseThrow().csn()).isEqualTo(TrailHeader.LOAD_END);
        assertThat(sample.read(new Csn(0))).hasSize(1);
    }
}
