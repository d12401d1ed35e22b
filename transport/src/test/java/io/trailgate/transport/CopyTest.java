package io.trailgate.transport;

import static io.trailgate.transport.Ends.ALL;
import static org.assertj.core.api.Assertions.assertThat;

import io.trailgate.core.Background;
import io.trailgate.core.Csn;
import io.trailgate.core.Heartbeat;
import io.trailgate.core.settings.TableSelection;
import io.trailgate.trail.Trail;
import io.trailgate.trail.TrailWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Trails that travel as they are. */
class CopyTest {
    private Ends ends;

    @BeforeEach
    void create(@TempDir Path folder) {
        ends = new Ends(folder);
    }

    @AfterEach
    void stop() {
        ends.close();
    }

    @Test
    void followsATrailThatAppearsLater() {
        ends.start(ALL);
        Ends.until(() -> ends.connected.get() == 2);
        assertThat(ends.receiver.sourceEnd(Ends.PATIENCE)).isEmpty();
        ends.create(false, "a", "b");
        ends.write(300_000, 400_000, 1, 2, 3);
        ends.awaitDelivery();
        ends.assertSameFiles();
        assertThat(ends.receiver.sourceEnd(Ends.PATIENCE)).contains(new Csn(3));
        assertThat(ends.receiver.progress().input()).isEqualTo(ends.source.end());
        assertThat(ends.sender.progress().lag()).isZero();
        assertThat(ends.connected).hasValue(2);
    }

    @Test
    void encryptedBlocksNeedNoKeyAtEitherEnd() {
        ends.source.encrypt(true);
        ends.create(false, "a");
        ends.write(1000, 5000, 1, 2);
        ends.ship(new Shipping(TableSelection.ALL, null, true, true));
        ends.write(1000, 5000, 3);
        ends.source = new Trail(ends.folder.resolve("source"), "aa");
        ends.restartTarget();
        ends.ship(ALL);
        ends.assertSameFiles();
        assertThat(Ends.read(ends.readable(), 0)).containsExactly("1a", "2a", "3a");
    }

    @Test
    void compressionSendsLessAndChangesNothing() {
        ends.create(false, "a");
        ends.write(1 << 20, 500_000, 1, 2);
        ends.ship(new Shipping(TableSelection.ALL, null, true, false));
        ends.assertSameFiles();
        assertThat(ends.sender.progress().bytes()).isLessThan(ends.source.sizeBytes() * 3 / 4);
    }

    @Test
    void aNewTargetBeginsWhereItIsTold() {
        ends.create(false, "a");
        ends.write(1, 10, 1, 2, 3);
        ends.ship(new Shipping(TableSelection.ALL, new Csn(2), false, false));
        assertThat(ends.target.sequences()).containsExactly(2, 3);
        ends.assertSameFiles();
    }

    @Test
    void goesOnAfterBothTrailsWerePurged() {
        ends.create(false, "a");
        ends.write(1, 10, 1, 2);
        ends.ship(ALL);
        try (TrailWriter writer = ends.source.openWriter(1000)) {
            writer.roll(writer.header().tables(), "");
        }
        ends.write(1, 10, 3);
        assertThat(ends.source.purge(new Csn(2), Instant.MAX, 1)).isEqualTo(3);
        assertThat(ends.target.purge(new Csn(2), Instant.MAX, 1)).isEqualTo(2);
        ends.ship(ALL);
        ends.assertSameFiles();
    }

    @Test
    void goesOnIfAPurgeTookOnlyHeartbeats() {
        ends.create(false, "a");
        ends.write(1000, 10, 1);
        ends.ship(ALL);
        try (TrailWriter writer = ends.source.openWriter(1)) {
            writer.heartbeat(new Heartbeat("EXT", 1, 2));
        }
        ends.write(1, 10, 2);
        assertThat(ends.source.purge(new Csn(1), Instant.MAX, 1)).isEqualTo(1);
        ends.ship(ALL);
        assertThat(Ends.read(ends.target, 0)).containsExactly("1a", "2a");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aPurgeMayRunBesideTheSender(boolean filtered) {
        ends.create(false, "a", "b");
        ends.start(filtered ? Ends.only("a") : ALL);
        Background writing = new Background(
                "writer", () -> ends.write(1, 10, LongStream.rangeClosed(1, 200).toArray()));
        while (!writing.awaitEnd(Duration.ofMillis(1))) {
            ends.sender.progress().input().ifPresent(input -> ends.source.purge(input.csn(), Instant.MAX, 1));
        }
        writing.join();
        ends.awaitDelivery();
        assertThat(Ends.read(ends.target, 0)).hasSize(filtered ? 200 : 400).doesNotHaveDuplicates();
    }

    @Test
    void aGapStopsBothEnds() {
        ends.create(false, "a");
        ends.write(1, 10, 1);
        ends.ship(ALL);
        ends.write(1, 10, 2, 3);
        ends.source.purge(new Csn(3), Instant.MAX, 1);
        ends.start(ALL);
        ends.assertBothStop("TRAIL_GAP", "bb needs all after CSN 0/1", "aa begins only after CSN 0/3");
    }

    @Test
    void anotherTrailStopsBothEnds() {
        ends.create(false, "a");
        ends.start(ALL);
        ends.awaitDelivery();
        String old = ends.source.header().trailId().toString();
        ends.source.erase();
        ends.create(true, "a");
        ends.assertBothStop("OTHER_TRAIL", old, ends.source.header().trailId().toString());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aTargetThatIsAheadStopsBothEnds(boolean sourceWentOn) throws IOException {
        ends.create(false, "a");
        byte[] backup = Files.readAllBytes(ends.source.file(0));
        ends.write(100_000, 10, 1);
        ends.ship(ALL);
        Files.write(ends.source.file(0), backup);
        ends.restartSource();
        if (sourceWentOn) {
            ends.write(100_000, 10, 2, 3);
        }
        ends.start(ALL);
        ends.assertBothStop("TARGET_AHEAD", "bb ends at file 0", "CSN 0/1", "source trail aa");
    }

    @Test
    void aDamagedSourceStopsBothEnds() throws IOException {
        ends.create(false, "a");
        ends.write(1, 1000, 1, 2);
        byte[] file = Files.readAllBytes(ends.source.file(1));
        file[file.length - 9] ^= 1;
        Files.write(ends.source.file(1), file);
        ends.start(ALL);
        ends.assertBothStop("TRAIL_DAMAGED", "aa000000001");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLoadThatIsRunAgainReplacesTheEarlierOne(boolean filtered) {
        ends.create(true, "a", "b");
        ends.write(1, 10, 1, 2, 3);
        ends.start(filtered ? Ends.only("a") : ALL);
        ends.awaitDelivery();
        ends.source.erase();
        ends.create(true, "a");
        ends.write(1, 10, 1);
        ends.awaitDelivery();
        ends.assertSameFiles();
        assertThat(Ends.read(ends.target, 0)).containsExactly("1a");
    }
}
