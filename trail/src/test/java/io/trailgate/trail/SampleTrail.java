package io.trailgate.trail;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trailgate.core.Bytes;
import io.trailgate.core.Column;
import io.trailgate.core.Commit;
import io.trailgate.core.Csn;
import io.trailgate.core.DatabaseIdentity;
import io.trailgate.core.Encoding;
import io.trailgate.core.Folders;
import io.trailgate.core.Operation;
import io.trailgate.core.PortableType;
import io.trailgate.core.ProblemException;
import io.trailgate.core.RowImage;
import io.trailgate.core.TableDefinition;
import io.trailgate.core.TableName;
import io.trailgate.core.TransactionSpool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** A trail in a scratch folder, with transactions whose bytes follow from their CSN and shape. */
final class SampleTrail {
    static final Csn START = new Csn(10);
    static final DatabaseIdentity SOURCE = new DatabaseIdentity("engine", "7001", "shop");
    static final TableDefinition TABLE = new TableDefinition(
            42,
            "shop",
            new TableName("app", "Bestellung ü"),
            List.of(new TableName("app", "orders")),
            List.of(new Column(3, "body", PortableType.BYTES, "bytea", 9, Encoding.BINARY, true)),
            Map.of("note", "a\0b"));
    static final long ONE_FILE = Long.MAX_VALUE;
    /** Every sync starts a new file. */
    static final long TINY_FILES = 1;

    /** A transaction as it was written or read; its records stand as their length and checksum. */
    record Transaction(Commit commit, int length, long checksum) {
        static Transaction of(Commit commit, Bytes records) {
            CRC32C crc = new CRC32C();
            crc.update(records.array(), 0, records.size());
            return new Transaction(commit, records.size(), crc.getValue());
        }
    }

    final Path folder;
    final Trail trail;

    SampleTrail(Path folder) {
        this(folder, new Trail(folder, "aa"));
    }

    SampleTrail(Path folder, Trail trail) {
        this.folder = Folders.create(folder);
        this.trail = trail;
        trail.create("EXT1", SOURCE, START, "first state", List.of(TABLE));
    }

    /** Appends one insert per size. Values of an even size pack well, and others not at all. */
    Transaction write(TrailWriter writer, long csn, int... valueSizes) {
        Commit commit = new Commit(new Csn(csn), csn * 1000, csn + 7, csn % 20 == 0 ? "" : "elsewhere");
        Random random = new Random(csn);
        Bytes records = new Bytes(16);
        try (TransactionSpool spool = new TransactionSpool(folder)) {
            for (int size : valueSizes) {
                byte[] value = new byte[size];
                if (size % 2 == 0) {
                    Arrays.fill(value, (byte) random.nextInt());
                } else {
                    random.nextBytes(value);
                }
                RowImage row = new RowImage(1);
                row.set(0, 0, size);
                spool.change(Operation.INSERT, 0, value, null, row);
                records.putByte('I')
                        .putInt(12 + size)
                        .putInt(0)
                        .putInt(0)
                        .putInt(size)
                        .put(value, 0, size);
            }
            writer.transaction(commit, spool);
        }
        return Transaction.of(commit, records);
    }

    /** Writes a small transaction per CSN, each in a file of its own, and leaves an empty file last. */
    List<Transaction> writeFiles(long... csns) {
        List<Transaction> written = new ArrayList<>();
        try (TrailWriter writer = trail.openWriter(TINY_FILES)) {
            for (long csn : csns) {
                written.add(write(writer, csn, 31));
                writer.sync();
            }
        }
        return written;
    }

    List<Transaction> read(Csn after) {
        List<Transaction> read = new ArrayList<>();
        read(after, read);
        return read;
    }

    /** Adds each whole transaction as it arrives, so that the caller keeps what came before a stop. */
    void read(Csn after, List<Transaction> into) {
        try (TrailReader reader = trail.openReader(after, Set.of())) {
            Bytes records = new Bytes(16);
            for (TrailReader.Event event = reader.next(); event != TrailReader.Event.END; event = reader.next()) {
                if (event == TrailReader.Event.BEGIN) {
                    records.truncate(0);
                } else if (event == TrailReader.Event.CHANGE) {
                    reader.copyChange(records);
                } else if (event == TrailReader.Event.COMMIT) {
                    into.add(Transaction.of(reader.commit(), records));
                }
            }
        }
    }

    void recover() {
        trail.openWriter(ONE_FILE).close();
    }

    void cut(int sequence, long length) throws IOException {
        Path file = trail.file(sequence);
        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) length));
    }

    static List<TrailReader.Event> events(TrailReader reader) {
        return Stream.generate(reader::next)
                .takeWhile(event -> event != TrailReader.Event.END)
                .toList();
    }

    static void assertStops(ThrowingCallable work, String code, String... parts) {
        assertThatThrownBy(work)
                .isInstanceOf(ProblemException.class)
                .hasMessageStartingWith(code + ":")
                .hasMessageContainingAll(parts);
    }
}
