package io.trailgate.testkit.contract;

import io.trailgate.core.Csn;
import io.trailgate.core.StopSignal;
import io.trailgate.core.TableDefinition;
import io.trailgate.core.connector.Applier;
import io.trailgate.core.connector.Checkpoint;
import io.trailgate.core.connector.Claim;
import io.trailgate.core.connector.LoadMark;
import io.trailgate.core.connector.Route;
import io.trailgate.core.connector.TableWriter;
import io.trailgate.core.connector.Target;
import io.trailgate.core.connector.Upkeep;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;

/** Adds a target with the same tables, since a connector writes rows as a source defines them. */
abstract class TargetContract extends SourceContract {
    static final String STREAM = "stream_one";
    static final Checkpoint START = new Checkpoint("engine:1/shop", new Csn(100), 0);

    final SampleDatabase copy;
    final Target target;
    final Upkeep targetUpkeep;

    TargetContract(Fixture fixture) {
        super(fixture);
        copy = new SampleDatabase(fixture, fixture.newTarget());
        target = openTarget();
        targetUpkeep = fixture.connector().openUpkeep(copy.database.url(), new StopSignal());
    }

    @AfterEach
    void closeTarget() {
        target.close();
        targetUpkeep.close();
    }

    final Target openTarget() {
        return fixture.connector().openTarget(copy.database.url(), new StopSignal());
    }

    Claim newStream() {
        target.createStream(STREAM, START, List.of(), List.of());
        return target.claim(STREAM, "first", true);
    }

    LoadMark mark(String table, @Nullable Csn loadedAt, String stream) {
        return new LoadMark(application.database.table(table), copy.database.table(table), "", loadedAt, stream);
    }

    Route route(List<TableDefinition> tables, String table) {
        return new Route(application.find(tables, table), copy.database.table(table));
    }

    /** A writer that takes {@link TextRows}. */
    TableWriter writer(Applier applier, String table) {
        List<TableDefinition> tables = source.tables(application.selection()).stream()
                .map(TableDefinition::asText)
                .toList();
        return applier.writers(List.of(route(tables, table))).get(0);
    }
}
