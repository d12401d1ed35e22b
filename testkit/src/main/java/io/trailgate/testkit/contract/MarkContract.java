package io.trailgate.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trailgate.core.Csn;
import io.trailgate.core.Findings;
import io.trailgate.core.Problem;
import io.trailgate.core.TableName;
import io.trailgate.core.connector.Applier;
import io.trailgate.core.connector.Checkpoint;
import io.trailgate.core.connector.Claim;
import io.trailgate.core.connector.Target;
import io.trailgate.core.settings.TableSelection;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What a {@link Target} keeps beyond one stream: marks, instantiations and named checkpoint tables. */
public abstract class MarkContract extends TargetContract {
    private static final Csn LOADED = new Csn(150);
    private static final Csn APPLIED = new Csn(200);
    private static final Csn AHEAD = new Csn(300);

    protected MarkContract(Fixture fixture) {
        super(fixture);
    }

    @Test
    void theNextStreamOfTheSameSourceFindsTheMarksMovedUp() {
        try (Applier applier = newStream().connect()) {
            applier.saveMarks(List.of(mark("item", null, "another"), mark("tally", null, STREAM)));
            applier.saveMarks(List.of(
                    mark("item", AHEAD, STREAM),
                    mark("item", LOADED, STREAM),
                    mark("other", AHEAD, STREAM),
                    mark("document", LOADED, "another")));
            applier.commit(APPLIED, 1);
        }
        target.retireStream(STREAM);
        target.retireStream(STREAM);
        assertThat(target.checkpoint(STREAM)).isEmpty();
        assertThat(newStream().marks())
                .containsExactlyInAnyOrder(
                        mark("item", APPLIED, ""),
                        mark("other", AHEAD, ""),
                        mark("tally", null, ""),
                        mark("document", LOADED, "another"));
        target.createStream("foreign", new Checkpoint("engine:2/shop", LOADED, 0), List.of(), List.of());
        assertThat(target.claim("foreign", "first", true).marks()).isEmpty();
    }

    @Test
    void aStreamThatIsFencedByAnotherCommitsNoMore() {
        target.createStream("other", START, List.of(), List.of());
        try (Applier other = target.claim("other", "first", true).connect();
                Applier ours = newStream().connect()) {
            other.commit(APPLIED, 1);
            ours.lockMarks();
            assertThat(ours.fence("other")).contains(APPLIED);
            assertThat(ours.fence("unknown")).isEmpty();
            ours.commit();
            assertThatThrownBy(() -> other.commit(AHEAD, 2)).hasMessageStartingWith("FENCED:");
        }
    }

    @Test
    void aLoadsCheckpointIsNoCsnForItsMarks() {
        target.createStream("load", new Checkpoint(START.source(), new Csn(0), 0, "id"), List.of(), List.of());
        try (Applier applier = target.claim("load", "first", true).connect()) {
            applier.saveMarks(List.of(mark("item", LOADED, "load")));
            applier.commit(new Csn(-1), 0);
        }
        assertThat(target.checkpoint("load")).contains(new Checkpoint(START.source(), new Csn(-1), 0, "id"));
        target.retireStream("load");
        assertThat(newStream().marks()).containsExactly(mark("item", LOADED, ""));
    }

    @Test
    void aNewReplicationReplacesMarksThatNoStreamHas() {
        List<String> before = copy.database.footprint();
        target.createStream("old", START, List.of(mark("item", LOADED, "old")), List.of());
        assertThat(obstacles()).containsExactly("TABLE_TAKEN");
        target.retireStream("old");
        assertThat(obstacles()).isEmpty();
        target.createStream(STREAM, START, List.of(mark("item", null, STREAM)), List.of());
        assertThat(target.claim(STREAM, "first", true).marks()).containsExactly(mark("item", null, STREAM));
        target.dropStream(STREAM, line -> {});
        assertThat(copy.database.footprint()).isEqualTo(before);
    }

    @Test
    void aNamedTableHoldsTheCheckpointAndIsNoUsersTable() {
        List<String> before = copy.database.footprint();
        TableName named = copy.database.table("it's \"named\"");
        target.keepCheckpointsIn(named);
        assertThatThrownBy(this::newStream).hasMessageStartingWith("NOT_FOUND:");
        targetUpkeep.addCheckpointTable(named);
        assertThatThrownBy(() -> targetUpkeep.addCheckpointTable(named)).hasMessageStartingWith("ALREADY_EXISTS:");
        try (Applier applier = newStream().connect()) {
            applier.commit(APPLIED, 1);
        }
        assertThat(target.checkpoint(STREAM).map(Checkpoint::csn)).contains(APPLIED);
        try (Target plain = openTarget()) {
            assertThat(plain.checkpoint(STREAM)).isEmpty();
        }
        assertThat(targetUpkeep.checkpointTables()).isEqualTo(Map.of(named, List.of(STREAM)));
        assertThat(targetUpkeep.tables(TableSelection.ALL)).hasSize(4);
        assertThat(target.tableNames()).hasSize(4);
        targetUpkeep.deleteCheckpoint(named, STREAM);
        assertThat(targetUpkeep.checkpointTables()).isEqualTo(Map.of(named, List.of()));
        assertThatThrownBy(() -> targetUpkeep.dropCheckpointTable(copy.database.table("item")))
                .hasMessageStartingWith("NOT_FOUND:");
        targetUpkeep.dropCheckpointTable(named);
        assertThat(copy.database.footprint()).isEqualTo(before);
    }

    @Test
    void droppingACheckpointTableKeepsWhatItsStreamsReached() {
        TableName named = copy.database.table("named");
        targetUpkeep.addCheckpointTable(named);
        try (Target other = openTarget()) {
            other.keepCheckpointsIn(named);
            other.createStream(
                    "old", new Checkpoint(START.source(), APPLIED, 0), List.of(mark("item", LOADED, "old")), List.of());
        }
        targetUpkeep.dropCheckpointTable(named);
        assertThat(newStream().marks()).containsExactly(mark("item", APPLIED, ""));
    }

    @Test
    void anInstantiationCanBeSetChangedAndForgotten() {
        List<String> before = copy.database.footprint();
        TableName item = copy.database.table("item");
        targetUpkeep.setInstantiation(item, LOADED);
        targetUpkeep.setInstantiation(item, AHEAD);
        Claim claim = newStream();
        assertThat(claim.instantiations()).isEqualTo(Map.of(item, AHEAD));
        target.dropStream(STREAM, line -> {});
        targetUpkeep.setInstantiation(item, null);
        assertThat(claim.instantiations()).isEmpty();
        assertThat(copy.database.footprint()).isEqualTo(before);
    }

    @Test
    void anApplierTellsWhichTablesHoldRows() {
        copy.commit("INSERT INTO item VALUES (1, 'a')", "INSERT INTO tally VALUES (1, 'a')", "DELETE FROM tally");
        TableName item = copy.database.table("item");
        try (Applier applier = newStream().connect()) {
            assertThat(applier.filled(List.of(item, copy.database.table("tally"), copy.database.table("absent"))))
                    .containsExactly(item);
        }
    }

    private List<String> obstacles() {
        Findings findings = new Findings();
        target.plan(
                STREAM,
                source,
                List.of(route(source.tables(application.selection()), "item")),
                Map.of(),
                Target.Filling.LOAD,
                findings);
        return findings.problems().stream().map(Problem::code).toList();
    }
}
