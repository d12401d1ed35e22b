package io.trailgate.transport;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A link whose frames are handed in by whoever reads the network, such as a WebSocket server. */
public final class FedLink implements Link {
    /** The way out to the network. */
    public interface Outlet {
        /** Returns once the frame is written. */
        void send(ByteBuffer frame) throws IOException;

        void close();
    }

    public FedLink(Outlet outlet) {}

    /** Copies the frame. Waits while earlier ones are unread, which holds the other end back. */
    public void feed(ByteBuffer frame) {}

    /** The connection has ended. */
    public void lost(String why) {}

    @Override
    public void send(ByteBuffer frame) {}

    @Override
    public @Nullable ByteBuffer receive(Duration patience) {
        return null;
    }

    @Override
    public void close() {}
}
