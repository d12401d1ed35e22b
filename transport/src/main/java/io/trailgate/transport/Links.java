package io.trailgate.transport;

import io.trailgate.core.StopSignal;
import java.net.URI;
import java.nio.file.Path;

/** Makes links. */
public final class Links {
    /** The two ends of a link within one JVM. */
    public record Pair(Link near, Link far) {}

    private Links() {}

    /**
     * Opens a WebSocket with a Basic login. A refused login or certificate is a stop, and no answer is an outage.
     *
     * @param trusted a folder of PEM certificates to trust beside the JVM's own; it may be missing
     */
    public static Link dial(URI uri, String user, String password, Path trusted, StopSignal stop) {
        throw new UnsupportedOperationException();
    }

    public static Pair local() {
        throw new UnsupportedOperationException();
    }
}
