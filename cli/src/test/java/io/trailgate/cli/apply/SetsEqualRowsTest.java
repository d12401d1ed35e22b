package io.trailgate.cli.apply;

import static org.assertj.core.api.Assertions.assertThat;

import io.trailgate.core.settings.TableMap;
import io.trailgate.engine.apply.Replicat;
import io.trailgate.testkit.Servers;
import io.trailgate.testkit.TestDatabase;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Row by row in commit order is the definition of right, and set-wise apply must reach the same state. */
class SetsEqualRowsTest {
    private static final int SEEDS = Integer.getInteger("seeds", 6);
    private static final int ROUNDS = 4;
    private static final int[] BATCH_BYTES = {Replicat.BATCH_BYTES, 4 << 10, 200 << 10, 40 << 10};

    static IntStream seeds() {
        return IntStream.rangeClosed(1, SEEDS);
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void bothWaysReachTheSourcesState(int seed) {
        TestDatabase source =
                TestDatabase.create(Servers.source(), definitions(Shape::sourceDefinition), Workload.SET_UP);
        TestDatabase bySets = TestDatabase.create(Servers.target(), definitions(Shape::targetDefinition));
        TestDatabase byRows = TestDatabase.create(Servers.target(), definitions(Shape::targetDefinition));
        Random random = new Random(seed);
        Watch sets = new Watch(false);
        Watch rows = new Watch(true);
        try (Feed feed = new Feed(source, seed % 2 == 0)) {
            assertThat(feed.binary()).as("odd seeds cover the binary encoding").isEqualTo(seed % 2 != 0);
            feed.attach(bySets);
            feed.attach(byRows);
            for (int round = 0; round < ROUNDS; round++) {
                source.execute(transactions(random));
                feed.applyTo(bySets, TableMap.Truncates.APPLY, sets, BATCH_BYTES[(seed + round) % BATCH_BYTES.length]);
                feed.applyTo(byRows, TableMap.Truncates.APPLY, rows, Replicat.BATCH_BYTES);

                // The fallback would mend these, and so hide a wrong plan or statement.
                assertThat(sets.surprises).isEmpty();
                List<String> expected = contents(source);
                assertThat(contents(byRows)).containsExactlyElementsOf(expected);
                assertThat(contents(bySets)).containsExactlyElementsOf(expected);
                String own = "SELECT a, mine FROM own_column ORDER BY a";
                assertThat(bySets.rows(own)).isEqualTo(byRows.rows(own));
                String stamp = "UPDATE own_column SET mine = a || ' in round " + round + "' WHERE mine IS NULL";
                bySets.execute(stamp);
                byRows.execute(stamp);
            }
        }
        assertThat(rows.tookSets).isEmpty();
        assertThat(sets.tookSets).as("most tables really took sets").hasSizeGreaterThan(Shape.values().length * 3 / 4);
    }

    private static String definitions(Function<Shape, String> each) {
        return Arrays.stream(Shape.values()).map(each).collect(Collectors.joining(";"));
    }

    private static String[] transactions(Random random) {
        List<String> transactions = new ArrayList<>();
        for (Shape shape : Shape.values()) {
            Stream.generate(new Workload(random, shape)::transaction).limit(12).forEach(transactions::add);
        }
        Collections.shuffle(transactions, random);
        return transactions.toArray(String[]::new);
    }

    private static List<String> contents(TestDatabase database) {
        return database.rows(Arrays.stream(Shape.values())
                .map(shape -> "SELECT ROW('" + shape + "', a, b, u, v, md5(big))::text FROM " + shape.table())
                .collect(Collectors.joining(" UNION ALL ", "", " ORDER BY 1")));
    }
}
