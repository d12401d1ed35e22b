package io.trailgate.cli.apply;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trailgate.core.settings.TableMap;
import io.trailgate.testkit.Servers;
import io.trailgate.testkit.TestDatabase;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** When the target refuses a set, the Replicat finds the one change at fault and applies all before its transaction. */
class FallbackTest {
    private static final String TABLE = "CREATE TABLE t (id int PRIMARY KEY, v text)";
    private static final String FILL = "INSERT INTO t SELECT n, 'old' FROM generate_series(1, 100) n";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            DELETE FROM t WHERE id = 70              | UPDATE t SET v = 'x' WHERE id > 50                   | ROW_MISSING   | 70  | INSERT INTO t VALUES (70)
            DELETE FROM t WHERE id = 70              | DELETE FROM t WHERE id > 50                          | ROW_MISSING   | 70  | INSERT INTO t VALUES (70)
            INSERT INTO t VALUES (170)               | INSERT INTO t SELECT generate_series(101, 200)       | ROW_DUPLICATE | 170 | DELETE FROM t WHERE id = 170
            ALTER TABLE t ADD CHECK (v <> '70')      | UPDATE t SET v = id WHERE id > 50                    | ROW_REJECTED  | 70  | ALTER TABLE t DROP CONSTRAINT t_v_check
            """)
    void stopsBeforeTheTransactionAndGoesOnOnceMended(
            String meddling, String change, String code, int key, String remedy) {
        TestDatabase source = TestDatabase.create(Servers.source(), TABLE, FILL);
        TestDatabase target = TestDatabase.create(Servers.target(), TABLE, FILL, meddling);
        try (Feed feed = new Feed(source, false)) {
            feed.attach(target);
            source.execute(
                    "UPDATE t SET v = 'before' WHERE id = 1",
                    "UPDATE t SET v = 'with it' WHERE id = 2; " + change,
                    "UPDATE t SET v = 'after' WHERE id = 3");
            assertThatThrownBy(() -> feed.applyTo(target, TableMap.Truncates.APPLY))
                    .hasMessageStartingWith(code + ":")
                    .hasMessageContainingAll("public.t", "(id) = (" + key + ")", "before CSN ");
            assertThat(target.rows("SELECT id, v FROM t WHERE v <> 'old'")).containsExactly("1|before");

            target.execute(remedy);
            feed.applyTo(target, TableMap.Truncates.APPLY);
            assertThat(target.digest("public")).isEqualTo(source.digest("public"));
        }
    }
}
