package io.trailgate.core;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TransactionSpoolTest {
    private static final int[] LENGTHS = {Row.NULL, Row.UNCHANGED, Row.ABSENT, 0, 1, 100, 200_000, 1_100_000};

    @Test
    void aChangeReadsBackAsItWasGiven(@TempDir Path folder) {
        RowImage before = new RowImage(2);
        before.set(0, 0, 3);
        before.set(1, 0, Row.ABSENT);
        RowImage after = new RowImage(2);
        after.set(0, 3, 3);
        after.set(1, 0, Row.UNCHANGED);
        Bytes records = new Bytes(0);
        try (TransactionSpool spool = new TransactionSpool(folder)) {
            spool.change(Operation.UPDATE, 7, "oldnew".getBytes(UTF_8), before, after);
            spool.replay((piece, at, length, endsRecord) -> records.put(piece, at, length));
        }
        byte[] data = records.toArray();
        assertThat(Change.operation(data, 0)).isEqualTo(Operation.UPDATE);
        assertThat(Change.table(data, 0)).isEqualTo(7);
        assertThat(Row.text(data, Change.oldKey(0))).isEqualTo("old");
        assertThat(Row.text(data, Change.after(data, 0))).isEqualTo("new");
        assertThat(Row.length(data, Row.field(data, Change.after(data, 0), 1))).isEqualTo(Row.UNCHANGED);
    }

    @Test
    void onlyALargeTransactionNeedsTheDisk(@TempDir Path folder) {
        RowImage row = new RowImage(1);
        row.set(0, 0, 600_000);
        byte[] message = new byte[600_000];
        try (TransactionSpool spool = new TransactionSpool(folder.resolve("missing"))) {
            spool.change(Operation.INSERT, 0, message, null, row);
            assertThatThrownBy(() -> spool.change(Operation.INSERT, 0, message, null, row))
                    .hasMessageStartingWith("FILE_ACCESS");
        }
    }

    @Property(tries = 40, seed = "1")
    void replaysWhatWasAddedAndNotCutBack(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        byte[] message = new byte[1_200_000];
        random.nextBytes(message);
        Path folder = Files.createTempDirectory("trailgate-spool-");
        Bytes expected = new Bytes(0);
        List<Integer> ends = new ArrayList<>(List.of(0));
        try (TransactionSpool spool = new TransactionSpool(folder)) {
            for (int step = 0; step < 25; step++) {
                int choice = random.nextInt(20);
                if (choice < 4) {
                    ends.subList(choice == 0 ? 1 : 1 + random.nextInt(ends.size()), ends.size())
                            .clear();
                    expected.truncate(ends.get(ends.size() - 1));
                    if (choice == 0) {
                        spool.clear();
                    } else {
                        spool.cutBack(expected.size());
                    }
                } else {
                    add(random, message, spool, expected);
                    ends.add(expected.size());
                }
                assertThat(spool.size()).isEqualTo(expected.size());
            }
            Bytes replayed = new Bytes(0);
            spool.replay((piece, at, length, endsRecord) -> {
                replayed.put(piece, at, length);
                assertThat(!endsRecord || ends.contains(replayed.size()))
                        .as("a record ends at %s", replayed.size())
                        .isTrue();
            });
            assertThat(Arrays.mismatch(replayed.toArray(), expected.toArray())).isEqualTo(-1);
        }
        assertThat(folder).isEmptyDirectory();
        Files.delete(folder);
    }

    private static void add(Random random, byte[] message, TransactionSpool spool, Bytes expected) {
        if (random.nextInt(8) == 0) {
            Ints tables = new Ints();
            tables.add(5);
            spool.truncate(tables);
            expected.putByte('T').putInt(4).putInt(5);
            return;
        }
        RowImage row = new RowImage(2);
        Bytes fields = new Bytes(0);
        for (int column = 0; column < 2; column++) {
            int length = LENGTHS[random.nextInt(LENGTHS.length)];
            row.set(column, random.nextInt(1000), length);
            fields.putInt(length).put(message, row.start(column), Math.max(0, length));
        }
        spool.change(Operation.INSERT, 3, message, null, row);
        expected.putByte('I').putInt(8 + fields.size()).putInt(3).putInt(0).put(fields.array(), 0, fields.size());
    }
}
