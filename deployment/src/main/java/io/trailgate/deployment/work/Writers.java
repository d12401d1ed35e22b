package io.trailgate.deployment.work;

import io.trailgate.core.Csn;
import io.trailgate.core.TableDefinition;
import io.trailgate.engine.Statistics;
import io.trailgate.engine.capture.Outlet;
import io.trailgate.trail.Trail;
import io.trailgate.trail.TrailWriter;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The open writers of a group's trails. Closing syncs what they hold. */
final class Writers implements AutoCloseable {
    private final Map<String, TrailWriter> byTrail = new LinkedHashMap<>();

    TrailWriter open(String name, Trail trail, int megabytes) {
        TrailWriter writer = trail.openWriter((long) megabytes << 20);
        byTrail.put(name, writer);
        return writer;
    }

    List<Outlet> outlets(List<TableDefinition> incoming, Statistics statistics) {
        return byTrail.entrySet().stream()
                .map(entry -> new Outlet(entry.getKey(), entry.getValue(), incoming, statistics))
                .toList();
    }

    Optional<Csn> through() {
        return byTrail.values().stream().map(TrailWriter::through).reduce(Csn::min);
    }

    @Override
    public void close() {
        close(byTrail.values().iterator());
    }

    /** A failure of one does not leave the others open. */
    private static void close(Iterator<TrailWriter> rest) {
        if (rest.hasNext()) {
            TrailWriter writer = rest.next();
            try (writer) {
                close(rest);
            }
        }
    }
}
