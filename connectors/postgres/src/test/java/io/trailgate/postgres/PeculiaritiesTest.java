package io.trailgate.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.trailgate.core.Csn;
import io.trailgate.core.DatabaseUrl;
import io.trailgate.core.StopSignal;
import io.trailgate.core.TableDefinition;
import io.trailgate.core.TableName;
import io.trailgate.core.connector.CaptureRequest;
import io.trailgate.core.connector.Checkpoint;
import io.trailgate.core.connector.Snapshot;
import io.trailgate.core.connector.Source;
import io.trailgate.core.connector.Target;
import io.trailgate.core.connector.Upkeep;
import io.trailgate.core.settings.NamePattern;
import io.trailgate.core.settings.TablePattern;
import io.trailgate.core.settings.TableSelection;
import io.trailgate.testkit.Servers;
import io.trailgate.testkit.TestDatabase;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What the contract cannot say in standard SQL. */
class PeculiaritiesTest {
    private final PostgresConnector connector = new PostgresConnector();
    private final TestDatabase database = TestDatabase.create(
            Servers.source(), "CREATE TABLE item (id int PRIMARY KEY, name text); INSERT INTO item VALUES (1, 'a')");
    private final Source source = connector.openSource(DatabaseUrl.parse(database.url()), new StopSignal());
    private final Upkeep upkeep = connector.openUpkeep(DatabaseUrl.parse(database.url()), new StopSignal());
    private final String capture = "trailgate_" + database.name();

    @AfterEach
    void close() {
        try (source;
                upkeep) {
            source.unregister(capture, line -> {});
        }
    }

    @Test
    void allColumnsAreRefusedWhereUpdatesWouldThenFail() {
        assumeTrue(database.majorVersion() >= 15);
        database.execute("CREATE PUBLICATION theirs FOR TABLE item (id)");
        assertThatThrownBy(() -> upkeep.addLogging(named("item"), true))
                .hasMessageStartingWith("UNSUPPORTED_TABLE:")
                .hasMessageContaining("theirs");
        database.execute("UPDATE item SET name = 'b'");
    }

    @Test
    void anIdentityByIndexIsRestored() {
        database.execute("ALTER TABLE item REPLICA IDENTITY USING INDEX item_pkey");
        assertThat(upkeep.addLogging(named("item"), true).get(0).now()).isEqualTo("FULL");
        assertThat(upkeep.removeLogging(named("item")).get(0).now()).isEqualTo("USING INDEX");
    }

    @Test
    void aPreparedTransactionIsOpen() {
        database.execute("BEGIN; DELETE FROM item; PREPARE TRANSACTION 'pending'");
        List<Upkeep.OpenTransaction> open = upkeep.openTransactions();
        database.execute("ROLLBACK PREPARED 'pending'");
        assertThat(open)
                .singleElement()
                .matches(found -> found.prepared() && found.session().equals("pending"));
    }

    @Test
    void encodingAndIdentityFollowTheTablesThatComeAndGo() {
        database.execute("CREATE TABLE odd (what regclass)");
        Source.Registration both = reselect(source.register(capture, named("item"), line -> {}), named("item", "odd"));
        assertThat(both.tables()).hasSize(2).noneMatch(TableDefinition::binary);
        assertThat(upkeep.logging(named("odd")).get(0).now()).isEqualTo("FULL");
        assertThat(reselect(both, named("item")).tables()).singleElement().matches(TableDefinition::binary);
        assertThat(upkeep.logging(named("odd")).get(0).now()).isEqualTo("DEFAULT");
    }

    @Test
    void aMaterializedViewIsLoadedAndARestrictionCannotWrite() {
        database.execute("CREATE MATERIALIZED VIEW kept AS TABLE item; CREATE SEQUENCE counter");
        assertThat(count(source, "kept", "")).isEqualTo(1);
        assertThatThrownBy(() -> count(source, "kept", "WHERE nextval('public.counter') > 0"))
                .hasMessageStartingWith("BAD_PREDICATE:")
                .hasMessageContaining("read-only");
    }

    @Test
    void textThatIsNoUtf8CannotBeCarried() {
        TestDatabase ascii = new TestDatabase(database.server(), database.name() + "_ascii");
        database.execute("CREATE DATABASE " + ascii.name() + " TEMPLATE template0 ENCODING 'SQL_ASCII' LOCALE 'C'");
        ascii.execute("CREATE TABLE item AS SELECT convert_from('\\xe9', 'SQL_ASCII') AS name");
        try (Source other = connector.openSource(DatabaseUrl.parse(ascii.url()), new StopSignal())) {
            assertThatThrownBy(() -> count(other, "item", ""))
                    .hasMessageStartingWith("INVALID_TEXT:")
                    .hasMessageContaining("start over");
        }
    }

    @Test
    void aRoleThatMayNotKeepMarksLearnsTheGrant() {
        String role = database.name() + "_role";
        database.execute(
                "CREATE ROLE " + role + " LOGIN PASSWORD 'secret'; CREATE SCHEMA theirs AUTHORIZATION " + role);
        DatabaseUrl url = DatabaseUrl.parse(database.url().replaceFirst("//[^@]*@", "//" + role + ":secret@"));
        TableName named = new TableName("theirs", "checkpoints");
        Checkpoint start = new Checkpoint("source", new Csn(1), 0);
        try (Upkeep limited = connector.openUpkeep(url, new StopSignal());
                Target target = connector.openTarget(url, new StopSignal())) {
            limited.addCheckpointTable(named);
            target.keepCheckpointsIn(named);
            assertThatThrownBy(() -> target.createStream("one", start, List.of(), List.of()))
                    .hasMessageStartingWith("TARGET_PRIVILEGE:")
                    .hasMessageContaining("GRANT CREATE ON DATABASE");
            // Nobody writes to the heartbeat tables of a role with so few rights but that role.
            limited.setHeartbeats("theirs", Upkeep.Heartbeats.DEFAULT);
            assertThat(limited.heartbeats()).isPresent();
            assertThat(source.beat("EXT")).isEmpty();
            database.execute("CREATE SCHEMA trailgate AUTHORIZATION " + role);
            target.createStream("one", start, List.of(), List.of());
            assertThat(target.checkpoint("one")).contains(start);
        }
    }

    private Source.Registration reselect(Source.Registration was, TableSelection selection) {
        return source.reselect(
                new CaptureRequest(capture, selection, was.tables(), was.start(), was.resumeState(), Path.of("")),
                selection,
                line -> {});
    }

    private static int count(Source from, String table, String restriction) {
        List<TableDefinition> tables = from.loadable(named(table));
        List<Integer> rows = new ArrayList<>();
        try (Snapshot snapshot = from.snapshot(tables);
                Snapshot.Reader reader = snapshot.openReader()) {
            reader.read(
                    snapshot.split(tables.get(0), 1).get(0).restricted(restriction),
                    (data, row, length) -> rows.add(row));
        }
        return rows.size();
    }

    private static TableSelection named(String... tables) {
        return new TableSelection(
                Stream.of(tables)
                        .map(table -> new TablePattern(NamePattern.exact("public"), NamePattern.exact(table)))
                        .toList(),
                List.of());
    }
}
