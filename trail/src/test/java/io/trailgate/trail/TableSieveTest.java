package io.trailgate.trail;

import static io.trailgate.trail.SampleTrail.START;
import static org.assertj.core.api.Assertions.assertThat;

import io.trailgate.core.Bytes;
import io.trailgate.core.Commit;
import io.trailgate.core.Csn;
import io.trailgate.core.TableDefinition;
import io.trailgate.core.TableName;
import io.trailgate.trail.SampleTrail.Transaction;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableSieveTest {
    private static final TableDefinition OTHER =
            new TableDefinition(43, "shop", new TableName("app", "other"), List.of(), List.of(), Map.of());

    private final List<String> counted = new ArrayList<>();
    private SampleTrail sample;

    @BeforeEach
    void create(@TempDir Path folder) {
        sample = new SampleTrail(folder);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7, 9, 20, 1000})
    void keepsAndRenumbersItsTablesHoweverRecordsAreCut(int piece) {
        Bytes in = insert(truncate(truncate(insert(insert(new Bytes(16), 0), 1), 0, 1), 0), 0);
        assertThat(sift(List.of(OTHER, SampleTrail.TABLE), in, piece))
                .containsExactly(expected(truncate(insert(new Bytes(16), 0), 0)));
        assertThat(counted).containsExactly("0 INSERT", "0 TRUNCATE");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7, 9, 20, 1000})
    void passesAllUntouchedIfTheTablesAreTheSame(int piece) {
        Bytes in = insert(truncate(insert(new Bytes(16), 0), 0), 0);
        assertThat(sift(List.of(SampleTrail.TABLE), in, piece)).containsExactly(expected(in));
        assertThat(counted).containsExactly("0 INSERT", "0 TRUNCATE", "0 INSERT");
    }

    @Test
    void aTransactionOfOtherTablesLeavesNoRecord() {
        assertThat(sift(List.of(OTHER, SampleTrail.TABLE), insert(new Bytes(16), 0), 5))
                .isEmpty();
    }

    private List<Transaction> sift(List<TableDefinition> incoming, Bytes records, int piece) {
        try (TrailWriter writer = sample.trail.openWriter(SampleTrail.ONE_FILE)) {
            TableSieve sieve =
                    new TableSieve(incoming, writer, (table, operation) -> counted.add(table + " " + operation));
            sieve.begin(expected(records).commit());
            for (int at = 0; at < records.size(); at += piece) {
                sieve.accept(records.array(), at, Math.min(piece, records.size() - at), at + piece >= records.size());
            }
            assertThat(sieve.commit()).isEqualTo(!counted.isEmpty());
        }
        return sample.read(START);
    }

    private static Transaction expected(Bytes records) {
        return Transaction.of(new Commit(new Csn(20), 1, 2, ""), records);
    }

    private static Bytes insert(Bytes out, int table) {
        return out.putByte('I').putInt(15).putInt(table).putInt(0).putString("row");
    }

    private static Bytes truncate(Bytes out, int... tables) {
        out.putByte('T').putInt(4 * tables.length);
        Arrays.stream(tables).forEach(out::putInt);
        return out;
    }
}
