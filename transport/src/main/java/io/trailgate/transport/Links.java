package io.trailgate.transport;

import static java.util.Objects.requireNonNull;

import io.trailgate.core.StopSignal;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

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
        return new Dialler(uri, trusted).dial(user, password, stop);
    }

    public static Pair local() {
        LocalOutlet toFar = new LocalOutlet();
        LocalOutlet toNear = new LocalOutlet();
        FedLink near = new FedLink(toFar);
        FedLink far = new FedLink(toNear);
        toFar.other = far;
        toNear.other = near;
        return new Pair(near, far);
    }

    private static final class LocalOutlet implements FedLink.Outlet {
        private volatile @Nullable FedLink other;

        @Override
        public void send(ByteBuffer frame) {
            requireNonNull(other).feed(frame);
        }

        @Override
        public void close() {
            requireNonNull(other).lost("the other end closed it");
        }
    }
}
