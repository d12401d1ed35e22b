package io.trailgate.engine.apply;

import static java.util.Objects.requireNonNull;

import io.trailgate.core.Csn;
import io.trailgate.core.OutageException;
import io.trailgate.core.Problem;
import io.trailgate.core.TableName;
import io.trailgate.core.connector.Applier;
import io.trailgate.core.connector.LoadMark;
import io.trailgate.core.connector.Route;
import io.trailgate.core.connector.TableWriter;
import io.trailgate.mapping.Mapping;
import io.trailgate.trail.TrailHeader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The lanes of a Replicat, by the trail's table numbers. */
final class Lanes {
    private final Lane[][] byTable;
    private final List<Lane> all = new ArrayList<>();

    /** Refuses a table whose changes the trail does not hold from where the target needs them. */
    Lanes(TrailHeader trail, List<Mapping.Mapped> mapped, Applier applier, Csn checkpoint, List<LoadMark> marks) {
        Map<List<TableName>, LoadMark> markOf = new HashMap<>();
        marks.forEach(mark -> markOf.put(List.of(mark.source(), mark.target()), mark));
        Map<Long, Integer> numberOf = new HashMap<>();
        for (TrailHeader.Coverage coverage : trail.tables()) {
            numberOf.put(coverage.table().id(), numberOf.size());
        }
        byTable = new Lane[numberOf.size()][0];
        List<TableWriter> writers =
                applier.writers(mapped.stream().map(Mapping.Mapped::route).toList());
        for (int i = 0; i < mapped.size(); i++) {
            Route route = mapped.get(i).route();
            int table = requireNonNull(numberOf.get(route.source().id()));
            LoadMark mark = markOf.get(List.of(route.source().name(), route.target()));
            requireCovered(trail.tables().get(table), checkpoint, mark);
            Lane lane =
                    new Lane(i, writers.get(i), mapped.get(i).map().truncates(), mark == null ? null : mark.loadedAt());
            all.add(lane);
            byTable[table] = Arrays.copyOf(byTable[table], byTable[table].length + 1);
            byTable[table][byTable[table].length - 1] = lane;
        }
    }

    private static void requireCovered(TrailHeader.Coverage coverage, Csn checkpoint, @Nullable LoadMark mark) {
        TableName table = coverage.table().name();
        Csn have = checkpoint;
        if (mark != null) {
            if (mark.loadedAt() == null) {
                throw new OutageException(
                        new Problem("TABLE_LOADING", mark.target() + " is still being loaded.", "Wait for its load."),
                        null);
            }
            if (!mark.selection().equals(coverage.selection())) {
                throw new Problem(
                                "OTHER_SELECTION",
                                mark.target() + " was loaded with other rows or columns of " + table
                                        + " than the trail holds.",
                                Problem.START_OVER)
                        .stop();
            }
            have = have.max(mark.loadedAt());
        }
        if (coverage.after().isAfter(have)) {
            throw new Problem(
                            "TRAIL_GAP",
                            "The target holds " + table + " through CSN " + have
                                    + ", but the trail covers it only after" + " CSN " + coverage.after() + ".",
                            Problem.START_OVER)
                    .stop();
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
