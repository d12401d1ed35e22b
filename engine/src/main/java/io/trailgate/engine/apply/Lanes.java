package io.trailgate.engine.apply;

import static java.util.Objects.requireNonNull;

import io.trailgate.core.Csn;
import io.trailgate.core.connector.Route;
import io.trailgate.core.connector.TableWriter;
import io.trailgate.engine.Statistics;
import io.trailgate.mapping.Mapping;
import io.trailgate.trail.TrailHeader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The lanes of a Replicat, by the trail's table numbers. */
final class Lanes {
    private final Lane[][] byTable;
    private final List<Lane> all = new ArrayList<>();

    /** The function tells through which CSN a table's changes are left out, if any are. */
    Lanes(
            TrailHeader trail,
            List<Mapping.Mapped> mapped,
            List<TableWriter> writers,
            Function<Route, @Nullable Csn> skipped,
            Statistics statistics) {
        Map<Long, Integer> numberOf = new HashMap<>();
        trail.definitions().forEach(table -> numberOf.put(table.id(), numberOf.size()));
        byTable = new Lane[numberOf.size()][0];

        for (int i = 0; i < mapped.size(); i++) {
            Route route = mapped.get(i).route();
            int table = requireNonNull(numberOf.get(route.source().id()));
            var flow = new Statistics.Flow(route.source().name(), route.target().toString());
            Lane lane =
                    new Lane(i, writers.get(i), mapped.get(i).map(), skipped.apply(route), statistics.counter(flow));
            all.add(lane);
            byTable[table] = Arrays.copyOf(byTable[table], byTable[table].length + 1);
            byTable[table][byTable[table].length - 1] = lane;
        }
    }

    Lane[] ofTable(int table) {
        return byTable[table];
    }

    Lane get(int number) {
        return all.get(number);
    }

    List<Lane> all() {
        return all;
    }
}
