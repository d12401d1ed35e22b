package io.trailgate.core.connector;

import io.trailgate.core.Column;
import io.trailgate.core.DatabaseUrl;
import io.trailgate.core.Problem;
import io.trailgate.core.StopSignal;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;

/** One engine, found by {@link ServiceLoader}. Raising the signal makes all work on the opened database fail soon. */
public interface Connector {
    /** The URL schemes that it serves, the usual one first. */
    List<String> schemes();

    Source openSource(DatabaseUrl url, StopSignal stop);

    Target openTarget(DatabaseUrl url, StopSignal stop);

    Upkeep openUpkeep(DatabaseUrl url, StopSignal stop);

    /** For a column of a table that this engine captured. It needs no database. */
    ValueText textOf(Column column);

    static Connector serving(DatabaseUrl url) {
        return serving(url.scheme());
    }

    /** By a URL's scheme, or by the engine that a trail names. */
    static Connector serving(String engine) {
        List<String> known = new ArrayList<>();
        for (Connector connector : ServiceLoader.load(Connector.class)) {
            if (connector.schemes().contains(engine)) {
                return connector;
            }
            known.add(connector.schemes().get(0) + "://");
        }
        throw new Problem(
                        "UNKNOWN_ENGINE",
                        "Trailgate has no connector for " + engine + "://.",
                        "Use a URL that starts with " + String.join(" or ", known) + ".")
                .stop();
    }
}
