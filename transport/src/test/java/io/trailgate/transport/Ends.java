package io.trailgate.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.trailgate.core.Background;
import io.trailgate.core.Bytes;
import io.trailgate.core.Change;
import io.trailgate.core.Commit;
import io.trailgate.core.Csn;
import io.trailgate.core.DatabaseIdentity;
import io.trailgate.core.ProblemException;
import io.trailgate.core.StopSignal;
import io.trailgate.core.TableDefinition;
import io.trailgate.core.TableName;
import io.trailgate.core.TransactionSpool;
import io.trailgate.core.settings.NamePattern;
import io.trailgate.core.settings.TablePattern;
import io.trailgate.core.settings.TableSelection;
import io.trailgate.trail.Keys;
import io.trailgate.trail.Trail;
import io.trailgate.trail.TrailHeader;
import io.trailgate.trail.TrailReader;
import io.trailgate.trail.TrailWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import javax.crypto.SecretKey;
import javax.crypto.spec.SecretKeySpec;

/** A source trail and a target trail in scratch folders, and a path between them. */
final class Ends implements AutoCloseable {
    static final Duration PATIENCE = Duration.ofSeconds(20);
    static final Shipping ALL = new Shipping(TableSelection.ALL, null, false, false);
    static final Keys KEYS = new Keys() {
        @Override
        public int currentId() {
            return 7;
        }

        @Override
        public Optional<SecretKey> find(int id) {
            return Optional.of(new SecretKeySpec(new byte[32], "AES"));
        }
    };

    final Path folder;
    Trail source;
    Trail target;
    Sender sender;
    Receiver receiver;
    Background sending;
    Background receiving;
    final AtomicInteger connected = new AtomicInteger();
    private StopSignal stop = new StopSignal();

    Ends(Path folder) {
        this.folder = folder;
        restartSource();
        restartTarget();
    }

    void restartSource() {
        source = new Trail(folder.resolve("source"), "aa", KEYS);
    }

    /** The target has no key. */
    void restartTarget() {
        target = new Trail(folder.resolve("target"), "bb");
    }

    /** The name is that of the schema. */
    static TrailHeader.Coverage table(String name, long after) {
        return new TrailHeader.Coverage(
                new TableDefinition(name.hashCode(), "shop", new TableName(name, "t"), List.of(), List.of(), Map.of()),
                "",
                new Csn(after));
    }

    static Shipping only(String... tables) {
        return new Shipping(
                new TableSelection(
                        Stream.of(tables)
                                .map(name -> new TablePattern(NamePattern.exact(name), NamePattern.ANY))
                                .toList(),
                        List.of()),
                null,
                false,
                false);
    }

    void create(boolean load, String... tables) {
        source.create(TrailHeader.first(
                "EXT",
                new DatabaseIdentity("engine", "1", "shop"),
                new Csn(0),
                "",
                Stream.of(tables).map(name -> table(name, 0)).toList(),
                load));
    }

    /** One insert per table, of that many random digits. */
    static void insert(TrailWriter writer, long csn, int size) {
        TransactionSpool.Pieces out = writer.begin(new Commit(new Csn(csn), csn, csn, ""));
        Random random = new Random(csn);
        for (int table = 0; table < writer.header().tables().size(); table++) {
            Bytes change = new Bytes(size + 32)
                    .putByte('I')
                    .putInt(size + 8)
                    .putInt(table)
                    .putInt(0);
            random.ints(size, '0', '9').forEach(change::putByte);
            out.accept(change.array(), 0, change.size(), true);
        }
    }

    void write(long fileBytes, int size, long... csns) {
        try (TrailWriter writer = source.openWriter(fileBytes)) {
            for (long csn : csns) {
                insert(writer, csn, size);
                writer.commit();
                writer.sync();
            }
        }
    }

    void start(Shipping shipping) {
        Links.Pair pair = Links.local();
        start(shipping, pair.near(), pair.far());
    }

    void start(Shipping shipping, Link near, Link far) {
        stop = new StopSignal();
        sender = new Sender(source, shipping, folder.resolve("work"), line -> {});
        receiver = new Receiver(target, line -> {});
        sending = new Background("sender", () -> sender.run(near, connected::incrementAndGet, stop));
        receiving = new Background("receiver", () -> receiver.run(far, connected::incrementAndGet, stop));
    }

    void awaitDelivery() {
        until(() -> {
            if (sending.awaitEnd(Duration.ZERO)) {
                sending.join();
            }
            return sender.progress().input().equals(source.end())
                    && source.end().isPresent();
        });
    }

    static void until(BooleanSupplier condition) {
        await().pollInterval(Duration.ofMillis(5)).atMost(PATIENCE).until(condition::getAsBoolean);
    }

    void ship(Shipping shipping) {
        start(shipping);
        awaitDelivery();
        close();
    }

    void assertBothStop(String code, String... parts) {
        assertStops(sending, code, parts);
        assertStops(receiving, code, parts);
    }

    static void assertStops(Background end, String code, String... parts) {
        assertThat(end.awaitEnd(PATIENCE)).isTrue();
        assertThatThrownBy(end::join)
                .isExactlyInstanceOf(ProblemException.class)
                .hasMessageStartingWith(code + ":")
                .hasMessageContainingAll(parts);
    }

    void assertSameFiles() {
        assertThat(target.end()).isEqualTo(source.end());
        for (int file : source.sequences()) {
            if (file >= target.sequences().get(0)) {
                assertThat(target.file(file)).hasSameBinaryContentAs(source.file(file));
            }
        }
    }

    /** The target, opened with the key. */
    Trail readable() {
        Trail trail = new Trail(folder.resolve("target"), "bb", KEYS);
        trail.recover();
        return trail;
    }

    /** Each committed change as its CSN and table, and each heartbeat. */
    static List<String> read(Trail trail, long after) {
        List<String> all = new ArrayList<>();
        List<String> open = new ArrayList<>();
        try (TrailReader reader = trail.openReader(new Csn(after), Set.of())) {
            for (TrailReader.Event event = reader.next(); event != TrailReader.Event.END; event = reader.next()) {
                switch (event) {
                    case CHANGE -> {
                        Bytes change = new Bytes(16);
                        reader.copyChange(change);
                        open.add(reader.commit().csn().number()
                                + reader.header()
                                        .definitions()
                                        .get(Change.table(change.array(), 0))
                                        .name()
                                        .schema());
                    }
                    case COMMIT -> {
                        all.addAll(open);
                        open.clear();
                    }
                    case ABANDON -> open.clear();
                    case HEARTBEAT -> all.add("beat");
                    default -> {}
                }
            }
        }
        assertThat(open)
                .as("changes of a transaction that the trail's end leaves open")
                .isEmpty();
        return all;
    }

    @Override
    public void close() {
        stop.raise();
        Stream.of(sending, receiving)
                .filter(end -> end != null)
                .forEach(end -> assertThat(end.awaitEnd(PATIENCE)).isTrue());
    }
}
