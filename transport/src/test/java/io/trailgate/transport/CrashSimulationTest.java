package io.trailgate.transport;

import static org.assertj.core.api.Assertions.assertThat;

import io.trailgate.trail.Trail;
import io.trailgate.trail.TrailWriter;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Links that are cut in a frame, and ends that die and lose what they had not synced. */
class CrashSimulationTest {
    private Ends ends;

    @BeforeEach
    void create(@TempDir Path folder) {
        ends = new Ends(folder);
    }

    @AfterEach
    void stop() {
        ends.close();
    }

    @ParameterizedTest
    @CsvSource({"1,false", "2,false", "3,false", "1,true", "2,true", "3,true"})
    void everyTransactionArrivesOnce(long seed, boolean filtered) throws IOException {
        Random random = new Random(seed);
        Shipping shipping = filtered ? Ends.only("b") : Ends.ALL;
        ends.create(false, "a", "b");
        for (int csn = 1; csn <= 10; csn++) {
            if (random.nextInt(3) == 0) {
                try (TrailWriter dying = ends.source.openWriter(500_000)) {
                    Ends.insert(dying, csn, 300_000);
                }
                ends.restartSource();
            }
            ends.write(500_000, random.nextBoolean() ? 50 : 400_000, csn);
            shipUntilCut(shipping, random.nextInt(900_000));
            powerCut(random);
        }
        ends.ship(shipping);
        assertThat(Ends.read(ends.target, 0))
                .isEqualTo(Ends.read(ends.source, 0).stream()
                        .filter(change -> !filtered || change.endsWith("b"))
                        .toList());
        if (!filtered) {
            ends.assertSameFiles();
        }
    }

    private void shipUntilCut(Shipping shipping, int bytes) {
        Links.Pair pair = Links.local();
        AtomicInteger left = new AtomicInteger(bytes);
        ends.start(
                shipping,
                new Link() {
                    @Override
                    public void send(ByteBuffer frame) {
                        if (left.addAndGet(-frame.remaining()) < 0) {
                            close();
                        }
                        pair.near().send(frame);
                    }

                    @Override
                    public ByteBuffer receive(Duration patience) {
                        return pair.near().receive(patience);
                    }

                    @Override
                    public void close() {
                        pair.near().close();
                    }
                },
                pair.far());
        Ends.until(() -> ends.receiving.awaitEnd(Duration.ZERO)
                || ends.sender.progress().input().equals(ends.source.end()));
        ends.close();
    }

    /** Tears or punches a hole in what lies beyond the target's published end. */
    private void powerCut(Random random) throws IOException {
        Optional<Trail.End> synced = ends.target.end();
        if (synced.isPresent()
                && ends.target.header().sequence() == synced.get().location().sequence()) {
            Path file = ends.target.file(synced.get().location().sequence());
            byte[] content = Files.readAllBytes(file);
            int from = (int) synced.get().location().offset();
            if (from < content.length) {
                int at = from + random.nextInt(content.length - from);
                content[at] ^= 1;
                Files.write(file, random.nextBoolean() ? content : Arrays.copyOf(content, at));
            }
        }
        ends.restartTarget();
        ends.target.recover();
        if (synced.isPresent()) {
            assertThat(Ends.read(ends.target, 0)).doesNotHaveDuplicates();
        }
    }
}
