package io.trailgate.transport;

import java.nio.ByteBuffer;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A connection between the two ends of a path. Its loss is an {@link io.trailgate.core.OutageException}. */
public interface Link extends AutoCloseable {
    /** No frame is longer. */
    int LARGEST_FRAME = 2 << 20;

    /** Waits while the network is full. The frame may be used again afterwards. Any thread may call it. */
    void send(ByteBuffer frame);

    /** The next frame, or null if none came in that time. */
    @Nullable
    ByteBuffer receive(Duration patience);

    /** Any thread may call it, and work that waits on either end then fails. */
    @Override
    void close();
}
