package io.trailgate.core.connector;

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

    static Connector serving(DatabaseUrl url) {
        List<String> known = new ArrayList<>();
        for (Connector connector : ServiceLoader.load(Connector.class)) {
            if (connector.schemes().contains(url.scheme())) {
                return connector;
            }
            known.add(connector.schemes().get(0) + "://");
        }
        throw new Problem(
                        "UNKNOWN_ENGINE",
                        "Trailgate has no connector for " + url.scheme() + "://.",
                        "Use a URL that starts with " + String.join(" or ", known) + ".")
                .stop();
    }
}
