package io.trailgate.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trailgate.core.Csn;
import io.trailgate.core.Findings;
import io.trailgate.core.ProblemException;
import io.trailgate.core.SchemaStep;
import io.trailgate.core.connector.Applier;
import io.trailgate.core.connector.Checkpoint;
import io.trailgate.core.connector.Claim;
import io.trailgate.core.connector.LoadMark;
import io.trailgate.core.connector.Route;
import io.trailgate.core.connector.TableWriter;
import io.trailgate.core.connector.Target;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a {@link Target} keeps for a stream: its checkpoint, epoch, load marks and journal. */
public abstract class StreamContract extends TargetContract {
    private static final Csn LATER = new Csn(0x8000_0001_0000_0002L);

    protected StreamContract(Fixture fixture) {
        super(fixture);
    }

    @Test
    void rowsAndCheckpointAppearTogether() {
        try (Applier applier = newStream().connect()) {
            writer(applier, "item").applyInOrder(TextRows.inserts("1|a"));
            assertUntouched();
            applier.commit(LATER, 77);
        }
        assertThat(copy.rows("item")).containsExactly("1|a");
        try (Target later = openTarget()) {
            assertThat(later.claim(STREAM, "first", false).checkpoint())
                    .isEqualTo(new Checkpoint(START.source(), LATER, 77));
        }
    }

    @Test
    void rollingBackOrClosingKeepsNothing() {
        try (Applier applier = newStream().connect()) {
            TableWriter item = writer(applier, "item");
            item.applyInOrder(TextRows.inserts("1|a"));
            applier.rollback();
            applier.commit();
            item.applyInOrder(TextRows.inserts("2|b"));
        }
        assertUntouched();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aNewEpochFencesWorkUnderWay(boolean withCheckpoint) {
        try (Applier old = newStream().connect();
                Target rival = openTarget()) {
            writer(old, "item").applyInOrder(TextRows.inserts("1|old"));
            Claim claim = rival.claim(STREAM, "second", true);
            assertThatThrownBy(() -> commit(old, withCheckpoint)).isInstanceOf(ProblemException.class);
            assertUntouched();
            try (Applier applier = claim.connect()) {
                writer(applier, "item").applyInOrder(TextRows.inserts("2|new"));
                commit(applier, withCheckpoint);
            }
        }
        assertThat(copy.rows("item")).containsExactly("2|new");
    }

    /** Ending the old claim's connections is not enough, since it can open more. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aNewEpochFencesLaterConnectionsOfTheOldClaim(boolean withCheckpoint) {
        Claim old = newStream();
        target.claim(STREAM, "first", false);
        assertThatThrownBy(() -> {
                    try (Applier applier = old.connect()) {
                        writer(applier, "item").applyInOrder(TextRows.inserts("1|old"));
                        commit(applier, withCheckpoint);
                    }
                })
                .hasMessageStartingWith("FENCED:");
        assertUntouched();
    }

    @Test
    void anotherOwnerIsNotFencedUnasked() {
        try (Applier applier = newStream().connect();
                Target rival = openTarget()) {
            assertThatThrownBy(() -> rival.claim(STREAM, "second", false)).hasMessageStartingWith("FENCED:");
            applier.commit(LATER, 1);
        }
        assertThat(target.checkpoint(STREAM).map(Checkpoint::csn)).contains(LATER);
    }

    @Test
    void streamsDoNotDisturbEachOther() {
        try (Applier applier = newStream().connect()) {
            target.createStream("stream_two", START, List.of(), List.of());
            target.claim("stream_two", "second", true);
            applier.commit(LATER, 1);
            assertThat(target.checkpoint("stream_two")).contains(START);
            target.dropStream("stream_two", line -> {});
            applier.commit(LATER, 2);
        }
        assertThat(target.checkpoint(STREAM)).contains(new Checkpoint(START.source(), LATER, 2));
    }

    @Test
    void aLoadMarkCommitsWithItsRows() {
        LoadMark item = mark("item", null);
        LoadMark tally = mark("tally", null);
        target.createStream(STREAM, START, List.of(item, tally), List.of());
        Claim claim = target.claim(STREAM, "first", true);
        try (Applier applier = claim.connect()) {
            writer(applier, "item").applyInOrder(TextRows.inserts("1|a"));
            applier.saveMarks(List.of(mark("item", LATER)));
            assertThat(claim.marks()).containsExactlyInAnyOrder(item, tally);
            applier.commit();
            applier.saveMarks(List.of(mark("tally", LATER)));
        }
        assertThat(target.claim(STREAM, "second", true).marks()).containsExactlyInAnyOrder(mark("item", LATER), tally);
        assertThat(copy.rows("item")).containsExactly("1|a");
        assertThat(target.checkpoint(STREAM)).contains(START);
    }

    @Test
    void aStepLeavesTheJournalOnceItHasRunOrMayBeSkipped() {
        String wrong = "CREATE TABLE " + copy.database.table("item") + " (id INTEGER)";
        List<SchemaStep> steps = List.of(
                new SchemaStep(
                        SchemaStep.Phase.TABLES,
                        "built",
                        "CREATE TABLE " + copy.database.table("built") + " (id INTEGER)",
                        true),
                new SchemaStep(SchemaStep.Phase.FINISH, "optional", wrong, false),
                new SchemaStep(SchemaStep.Phase.FINISH, "needed", wrong, true));
        target.createStream(STREAM, START, List.of(), steps);
        Claim claim = target.claim(STREAM, "first", true);
        List<Claim.PendingStep> pending = claim.pendingSteps();
        assertThat(pending).extracting(Claim.PendingStep::step).isEqualTo(steps);
        try (Applier applier = claim.connect()) {
            assertThat(applier.run(pending.get(0))).isEmpty();
            assertThat(applier.run(pending.get(1))).isPresent();
            applier.commit();
            assertThatThrownBy(() -> applier.run(pending.get(2)))
                    .isInstanceOf(ProblemException.class)
                    .hasMessageContaining("needed");
        }
        assertThat(claim.pendingSteps()).containsExactly(pending.get(2));
        assertThat(target.tableNames()).contains(copy.database.table("built"));
    }

    @Test
    void planningChangesNothingAndRefusesAFilledTable() {
        copy.commit("INSERT INTO item VALUES (1, 'theirs')");
        List<String> before = copy.database.footprint();
        List<Route> routes = List.of(route(source.tables(application.selection()), "item"));
        for (Target.Filling filling : Target.Filling.values()) {
            Findings findings = new Findings();
            target.plan(STREAM, source, routes, Map.of(), filling, findings);
            assertThat(findings.problems()).as(filling.name()).hasSize(filling == Target.Filling.LOAD ? 1 : 0);
        }
        assertThat(copy.database.footprint()).isEqualTo(before);
        assertThat(copy.rows("item")).containsExactly("1|theirs");
    }

    @Test
    void droppingLeavesOnlyTheRowsAndCanBeRepeated() {
        List<String> before = copy.database.footprint();
        target.createStream(STREAM, START, List.of(mark("item", LATER)), List.of());
        try (Applier applier = target.claim(STREAM, "first", true).connect()) {
            writer(applier, "item").applyInOrder(TextRows.inserts("1|a"));
            applier.commit(LATER, 1);
        }
        target.dropStream(STREAM, line -> {});
        target.dropStream(STREAM, line -> {});
        assertThat(copy.database.footprint()).isEqualTo(before);
        assertThat(copy.rows("item")).containsExactly("1|a");
        assertThat(target.checkpoint(STREAM)).isEmpty();
        assertThatThrownBy(() -> target.claim(STREAM, "first", true)).hasMessageStartingWith("NO_CHECKPOINT:");
    }

    private LoadMark mark(String table, @Nullable Csn loadedAt) {
        return mark(table, loadedAt, STREAM);
    }

    private static void commit(Applier applier, boolean withCheckpoint) {
        if (withCheckpoint) {
            applier.commit(LATER, 1);
        } else {
            applier.commit();
        }
    }

    private void assertUntouched() {
        assertThat(copy.rows("item")).isEmpty();
        assertThat(target.checkpoint(STREAM)).contains(START);
    }
}
