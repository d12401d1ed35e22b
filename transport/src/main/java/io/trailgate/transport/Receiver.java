package io.trailgate.transport;

import io.trailgate.core.Csn;
import io.trailgate.core.StopSignal;
import io.trailgate.trail.Trail;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;

/** The end of a path that writes the target trail, of which it must be the only writer. */
public final class Receiver {
    /** The trail need not exist yet. */
    public Receiver(Trail trail, Consumer<String> report) {}

    /** Receives until the signal is raised or something fails, and closes the link. Calls back once the ends agree. */
    public void run(Link link, Runnable connected, StopSignal stop) {}

    /** Asks the sender how far its trail is durable now. Absent if it does not answer in that time. Any thread may ask. */
    public Optional<Csn> sourceEnd(Duration patience) {
        throw new UnsupportedOperationException();
    }

    public Progress progress() {
        throw new UnsupportedOperationException();
    }
}
