package io.trailgate.trail;

import static io.trailgate.trail.SampleTrail.ONE_FILE;
import static io.trailgate.trail.SampleTrail.START;
import static io.trailgate.trail.SampleTrail.assertStops;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.trailgate.core.Csn;
import io.trailgate.trail.SampleTrail.Transaction;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import javax.crypto.SecretKey;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EncryptionTest implements Keys {
    private final Map<Integer, SecretKey> keys = new HashMap<>(Map.of(7, key(1), 8, key(2)));
    private int current = 7;
    private SampleTrail sample;

    private static SecretKey key(int seed) {
        byte[] key = new byte[32];
        new Random(seed).nextBytes(key);
        return new SecretKeySpec(key, "AES");
    }

    @Override
    public int currentId() {
        return current;
    }

    @Override
    public Optional<SecretKey> find(int id) {
        return Optional.ofNullable(keys.get(id));
    }

    @BeforeEach
    void create(@TempDir Path folder) {
        Trail trail = new Trail(folder, "aa", this);
        trail.encrypt(true);
        sample = new SampleTrail(folder, trail);
    }

    @Test
    void rowsAndHeadersAreHiddenAndComeBack() throws IOException {
        List<Transaction> written = new ArrayList<>();
        try (TrailWriter writer = sample.trail.openWriter(400_000)) {
            written.add(sample.write(writer, 30, 0, 31, 5000, 900_001, 900_000));
            written.add(sample.write(writer, 50, 31));
        }
        assertThat(sample.read(START)).isEqualTo(written);
        for (int file : sample.trail.sequences()) {
            assertThat(Files.readString(sample.trail.file(file), ISO_8859_1)).doesNotContain("orders", "elsewhere");
        }
    }

    @Test
    void aNewKeyTakesOverAtTheNextBlockAndItsLossCutsNothing() throws IOException {
        Transaction first;
        try (TrailWriter writer = sample.trail.openWriter(ONE_FILE)) {
            first = sample.write(writer, 20, 31);
            writer.sync();
            current = 8;
            sample.write(writer, 30, 31);
        }
        byte[] before = Files.readAllBytes(sample.trail.file(0));
        keys.remove(8);
        List<Transaction> read = new ArrayList<>();
        assertStops(() -> sample.read(START, read), "KEY_MISSING", "master key 8", "aa000000000");
        assertThat(read).containsExactly(first);
        assertStops(sample::recover, "KEY_MISSING", "master key 8");
        keys.put(8, key(3));
        assertStops(sample::recover, "WRONG_KEY", "Master key 8", "aa000000000");
        assertThat(sample.trail.file(0)).hasBinaryContent(before);
        keys.put(8, key(2));
        assertThat(sample.read(START)).hasSize(2);
    }

    @Test
    void aMovedBlockFailsEvenWithNewChecksums() throws IOException {
        int start = (int) sample.trail.sizeBytes();
        sample.recover();
        byte[] file = Files.readAllBytes(sample.trail.file(0));
        ByteBuffer moved = ByteBuffer.wrap(Arrays.copyOfRange(file, start, file.length));
        moved.putInt(0, Block.headerCrc(moved, 0, 0, file.length));
        Files.write(sample.trail.file(0), moved.array(), StandardOpenOption.APPEND);
        assertStops(sample::recover, "WRONG_KEY", "offset " + file.length);
    }

    @Test
    void recoveryPositionsAndPurgeNeedNoKey() {
        sample.writeFiles(20, 30);
        Trail keyless = new Trail(sample.folder, "aa");
        keyless.recover();
        assertThat(keyless.end()).isEqualTo(sample.trail.end());
        assertThat(keyless.csnAt(new Location(1, 0))).isEqualTo(new Csn(20));
        assertThat(keyless.purge(new Csn(20), Instant.MAX, 1)).isEqualTo(1);
    }
}
