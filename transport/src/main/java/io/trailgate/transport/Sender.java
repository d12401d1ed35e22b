package io.trailgate.transport;

import io.trailgate.core.StopSignal;
import io.trailgate.trail.Trail;
import java.nio.file.Path;
import java.util.function.Consumer;

/** The end of a path that reads the source trail. It serves one link after the other. */
public final class Sender {
    /**
     * The trail need not exist yet.
     *
     * @param workFolder is this path's alone, and is deleted with it
     */
    public Sender(Trail trail, Shipping shipping, Path workFolder, Consumer<String> report) {}

    /** Ships until the signal is raised or something fails, and closes the link. Calls back once the ends agree. */
    public void run(Link link, Runnable connected, StopSignal stop) {}

    public Progress progress() {
        throw new UnsupportedOperationException();
    }
}
