package io.trailgate.cli.apply;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trailgate.core.TableName;
import io.trailgate.core.connector.LoadMark;
import io.trailgate.core.settings.TableMap;
import io.trailgate.testkit.Servers;
import io.trailgate.testkit.TestDatabase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The changes that a Replicat must leave out, or stop before. */
class MarksAndTruncatesTest {
    private static final String TABLES = "CREATE TABLE t (id int PRIMARY KEY); CREATE TABLE other (id int PRIMARY KEY)";
    private static final TableName T = new TableName("public", "t");

    @Test
    void whatALoadHoldsIsSkippedForThatTableAlone() {
        TestDatabase source = TestDatabase.create(Servers.source(), TABLES);
        TestDatabase target = TestDatabase.create(Servers.target(), TABLES, "INSERT INTO t VALUES (2)");
        try (Feed feed = new Feed(source, false)) {
            source.execute(
                    "INSERT INTO t VALUES (1); INSERT INTO other VALUES (1)",
                    "TRUNCATE t, other",
                    "INSERT INTO t VALUES (2); INSERT INTO other VALUES (2)");
            feed.attach(target, new LoadMark(T, T, "", feed.now(), Feed.NAME));
            source.execute("INSERT INTO t VALUES (3)");
            feed.applyTo(target, TableMap.Truncates.APPLY);
        }
        assertThat(target.rows("TABLE t ORDER BY id")).containsExactly("2", "3");
        assertThat(target.rows("TABLE other")).containsExactly("2");
    }

    @ParameterizedTest
    @CsvSource({"'', false, TABLE_LOADING", "id > 5, true, OTHER_SELECTION"})
    void anUnfinishedOrOtherLoadGetsNoRows(String selection, boolean loaded, String code) {
        TestDatabase source = TestDatabase.create(Servers.source(), TABLES);
        TestDatabase target = TestDatabase.create(Servers.target(), TABLES);
        try (Feed feed = new Feed(source, false)) {
            feed.attach(target, new LoadMark(T, T, selection, loaded ? feed.now() : null, Feed.NAME));
            source.execute("INSERT INTO t VALUES (1)");
            assertThatThrownBy(() -> feed.applyTo(target, TableMap.Truncates.APPLY))
                    .hasMessageStartingWith(code + ": public.t ");
        }
        assertThat(target.rows("TABLE t")).isEmpty();
    }

    @Test
    void anUndecidedTruncateStopsUntilTheParametersSay() {
        TestDatabase source = TestDatabase.create(Servers.source(), TABLES);
        TestDatabase target = TestDatabase.create(Servers.target(), TABLES);
        try (Feed feed = new Feed(source, false)) {
            feed.attach(target);
            source.execute(
                    "INSERT INTO t VALUES (1)", "INSERT INTO other VALUES (1); TRUNCATE t", "INSERT INTO t VALUES (2)");
            assertThatThrownBy(() -> feed.applyTo(target, TableMap.Truncates.STOP))
                    .hasMessageStartingWith("TRUNCATE_UNDECIDED:");
            assertThat(target.rows("TABLE t")).containsExactly("1");
            assertThat(target.rows("TABLE other")).isEmpty();
            feed.applyTo(target, TableMap.Truncates.IGNORE);
        }
        assertThat(target.rows("TABLE t ORDER BY id")).containsExactly("1", "2");
        assertThat(target.rows("TABLE other")).containsExactly("1");
    }

    @Test
    void aTruncatedPartitionDoesNotEmptyTheTableThatItIsMergedInto() {
        TestDatabase source = TestDatabase.create(Servers.source(), Shape.MERGED.sourceDefinition());
        TestDatabase target = TestDatabase.create(Servers.target(), Shape.MERGED.targetDefinition());
        try (Feed feed = new Feed(source, false)) {
            feed.attach(target);
            source.execute("INSERT INTO merged (a, b) VALUES (1, 'low'), (9, 'high')", "TRUNCATE merged_low");
            assertThatThrownBy(() -> feed.applyTo(target, TableMap.Truncates.APPLY))
                    .hasMessageStartingWith("TRUNCATE_OF_A_PART:")
                    .hasMessageContainingAll("merged_low", "merged_high");
        }
        assertThat(target.rows("SELECT b FROM merged ORDER BY a")).containsExactly("low", "high");
    }
}
