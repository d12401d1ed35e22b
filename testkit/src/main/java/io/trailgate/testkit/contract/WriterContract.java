package io.trailgate.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trailgate.core.Change;
import io.trailgate.core.Operation;
import io.trailgate.core.ProblemException;
import io.trailgate.core.connector.Applier;
import io.trailgate.core.connector.RowSet;
import io.trailgate.core.connector.RowsRejected;
import io.trailgate.core.connector.Snapshot;
import io.trailgate.core.connector.Source;
import io.trailgate.core.connector.TableWriter;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How an {@link Applier} and its {@link TableWriter}s change rows. */
public abstract class WriterContract extends TargetContract {
    protected WriterContract(Fixture fixture) {
        super(fixture);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void eachChangeAffectsItsOwnRow(boolean asSet) {
        try (Applier applier = newStream().connect()) {
            TableWriter item = writer(applier, "item");
            apply(item, asSet, TextRows.inserts("1|a", "2|b", "3|c", "4|d", "5|it's \"5\" \\ ü"));
            apply(item, asSet, TextRows.updates("1|ABSENT to 1|NULL", "2|ABSENT to 6|moved"));
            apply(item, asSet, TextRows.deletes("3|ABSENT", "4|ABSENT"));
            applier.commit();
        }
        assertThat(copy.rows("item")).containsExactly("1|NULL", "5|it's \"5\" \\ ü", "6|moved");
    }

    @Test
    void changesInOrderSeeThoseBeforeThem() {
        copy.commit("INSERT INTO item VALUES (1, 'a')", "INSERT INTO item VALUES (2, 'b')");
        try (Applier applier = newStream().connect()) {
            writer(applier, "item")
                    .applyInOrder(TextRows.updates("1|ABSENT to 9|a", "2|ABSENT to 1|b", "9|ABSENT to 2|a"));
            applier.commit();
        }
        assertThat(copy.rows("item")).containsExactly("1|b", "2|a");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aKeylessChangeTakesOneCopy(boolean asSet) {
        try (Applier applier = newStream().connect()) {
            TableWriter tally = writer(applier, "tally");
            apply(tally, asSet, TextRows.inserts("1|a", "1|a", "1|a", "1|A", "NULL|NULL", "NULL|NULL", "2|b", "2|b"));
            apply(tally, asSet, TextRows.deletes("1|a", "NULL|NULL", "1|a"));
            apply(tally, asSet, TextRows.updates("2|b to 3|c", "1|A to 4|d"));
            applier.commit();
        }
        assertThat(copy.rows("tally")).containsExactly("1|a", "2|b", "3|c", "4|d", "NULL|NULL");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anUnchangedValueStays(boolean asSet) throws SQLException {
        String body = SampleDatabase.largeText(20_000);
        copy.insertDocument(1, body);
        copy.insertDocument(2, body);
        try (Applier applier = newStream().connect()) {
            apply(
                    writer(applier, "document"),
                    asSet,
                    TextRows.updates("1|ABSENT|ABSENT to 1|final|UNCHANGED", "2|ABSENT|ABSENT to 3|moved|UNCHANGED"));
            applier.commit();
        }
        assertThat(copy.rows("document")).containsExactly("1|final|" + body, "3|moved|" + body);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aMissingOrDuplicateRowIsRejected(boolean asSet) {
        copy.commit("INSERT INTO item VALUES (1, 'a')", "INSERT INTO tally VALUES (1, 'a')");
        try (Applier applier = newStream().connect()) {
            TableWriter item = writer(applier, "item");
            TableWriter tally = writer(applier, "tally");
            assertRejected(
                    applier, () -> apply(item, asSet, TextRows.updates("1|b", "2|b")), RowsRejected.Kind.MISSING);
            assertRejected(
                    applier,
                    () -> apply(item, asSet, TextRows.deletes("1|ABSENT", "2|ABSENT")),
                    RowsRejected.Kind.MISSING);
            assertRejected(
                    applier, () -> apply(tally, asSet, TextRows.deletes("1|a", "1|a")), RowsRejected.Kind.MISSING);
            assertRejected(
                    applier, () -> apply(item, asSet, TextRows.inserts("2|b", "1|b")), RowsRejected.Kind.DUPLICATE);
            assertRejected(
                    applier,
                    () -> apply(item, asSet, TextRows.inserts("2|b", "3|" + "x".repeat(101))),
                    RowsRejected.Kind.OTHER);
            applier.commit();
        }
        assertThat(copy.rows("item")).containsExactly("1|a");
    }

    @Test
    void aRejectedAttemptUndoesOnlyItself() {
        try (Applier applier = newStream().connect()) {
            TableWriter item = writer(applier, "item");
            assertThat(applier.attempt(() -> item.applyAsSet(TextRows.inserts("1|kept", "2|kept"))))
                    .isTrue();
            assertThat(applier.attempt(() -> {
                        item.applyAsSet(TextRows.inserts("3|undone", "4|undone"));
                        item.applyAsSet(TextRows.inserts("5|undone", "1|duplicate"));
                    }))
                    .isFalse();
            item.applyInOrder(TextRows.inserts("3|later"));
            applier.commit();
        }
        assertThat(copy.rows("item")).containsExactly("1|kept", "2|kept", "3|later");
    }

    @Test
    void emptyingIsPartOfTheTransactionAndSparesOtherTables() {
        copy.commit("CREATE TABLE child (id INTEGER, FOREIGN KEY (id) REFERENCES item (id) ON DELETE CASCADE)");
        copy.commit(
                "INSERT INTO item VALUES (1, 'a')",
                "INSERT INTO child VALUES (1)",
                "INSERT INTO tally VALUES (1, 'a')");
        try (Applier applier = newStream().connect()) {
            applier.empty(List.of(copy.database.table("tally")));
            applier.rollback();
            applier.empty(List.of(copy.database.table("item")));
            applier.commit();
        }
        assertThat(copy.rows("item")).isEmpty();
        assertThat(copy.rows("child")).containsExactly("1");
        assertThat(copy.rows("tally")).containsExactly("1|a");
    }

    @Test
    void traitsTellWhatThePlannerMustRespect() {
        copy.commit("ALTER TABLE item ADD UNIQUE (name)");
        copy.commit("ALTER TABLE tally ADD mine INTEGER");
        try (Applier applier = newStream().connect()) {
            assertThat(writer(applier, "document").traits())
                    .isEqualTo(new TableWriter.Traits(true, false, false, false));
            assertThat(writer(applier, "item").traits()).isEqualTo(new TableWriter.Traits(true, true, false, false));
            assertThat(writer(applier, "tally").traits()).isEqualTo(new TableWriter.Traits(false, false, true, false));
        }
    }

    @Test
    void aTableThatCannotTakeTheRowsIsAStop() {
        copy.commit("ALTER TABLE item DROP COLUMN name");
        try (Applier applier = newStream().connect()) {
            assertThatThrownBy(() -> writer(applier, "item"))
                    .isInstanceOf(ProblemException.class)
                    .hasMessageContaining("name");
        }
    }

    @Test
    void takesWhatItsOwnSourceLoadsAndCaptures() {
        application.commit("INSERT INTO item VALUES (1, 'loaded')", "INSERT INTO item VALUES (2, NULL)");
        Source.Registration registration = register();
        try (Applier applier = newStream().connect();
                Snapshot snapshot = snapshotForLoad(registration.tables())) {
            TableWriter item = applier.writers(List.of(route(registration.tables(), "item")))
                    .get(0);
            TableWriter.Load load = item.load();
            read(snapshot, item.loadForm(), "", load);
            load.finish();
            application.commit(
                    "INSERT INTO item VALUES (3, 'new')",
                    "UPDATE item SET id = 4 WHERE id = 1",
                    "DELETE FROM item WHERE id = 3");
            Recording.Transaction work = captured(registration, snapshot.csn()).get(0);
            byte[] data = work.records().array();
            List<String> keys = new ArrayList<>();
            work.starts().forEach(change -> {
                Operation operation = Change.operation(data, change);
                int key = Change.oldKey(change);
                RowSet one = new RowSet(operation, work.records(), BitSet.valueOf(new long[] {0b11}));
                one.add(key, operation == Operation.DELETE ? key : Change.after(data, change));
                item.applyInOrder(one);
                keys.addAll(item.keyText(data, key));
            });
            applier.commit();
            assertThat(keys).containsExactly("3", "1", "3");
        }
        assertThat(copy.rows("item")).containsExactly("2|NULL", "4|loaded");
    }

    private static void apply(TableWriter writer, boolean asSet, RowSet rows) {
        if (asSet) {
            writer.applyAsSet(rows);
        } else {
            writer.applyInOrder(rows);
        }
    }

    /** The second change is always the one at fault. */
    private static void assertRejected(Applier applier, Runnable work, RowsRejected.Kind kind) {
        assertThatThrownBy(work::run).isInstanceOfSatisfying(RowsRejected.class, rejected -> {
            assertThat(rejected.kind()).isEqualTo(kind);
            assertThat(rejected.index()).isIn(1, RowsRejected.UNKNOWN);
        });
        applier.rollback();
    }
}
