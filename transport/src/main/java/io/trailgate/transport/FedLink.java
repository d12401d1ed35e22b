package io.trailgate.transport;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A link whose frames are handed in by whoever reads the network, such as a WebSocket server. */
public final class FedLink implements Link {
    private static final int MOST_UNREAD_BYTES = 4 << 20;
    private static final int MOST_UNREAD_FRAMES = 4096;

    /** The way out to the network. */
    public interface Outlet {
        /** Returns once the frame is written. It is never called by two threads at once. */
        void send(ByteBuffer frame) throws IOException;

        /** Drops the connection without waiting for the other end, and so fails a send that waits. */
        void close();
    }

    private final Outlet outlet;
    private final Object sending = new Object();
    private final AtomicBoolean closed = new AtomicBoolean();
    private final Deque<ByteBuffer> unread = new ArrayDeque<>();
    private int unreadBytes;
    private boolean oversized;
    private volatile @Nullable String loss;

    public FedLink(Outlet outlet) {
        this.outlet = outlet;
    }

    /** Copies the frame. Waits while earlier ones are unread, which holds the other end back. */
    public void feed(ByteBuffer frame) {
        enqueue(
                frame.remaining() > LARGEST_FRAME
                        ? null
                        : ByteBuffer.allocate(frame.remaining())
                                .put(frame.duplicate())
                                .flip());
    }

    private synchronized void enqueue(@Nullable ByteBuffer frame) {
        while (loss == null && (unreadBytes >= MOST_UNREAD_BYTES || unread.size() >= MOST_UNREAD_FRAMES)) {
            pause(Long.MAX_VALUE);
        }
        oversized |= frame == null;
        if (frame != null && loss == null && !oversized) {
            unread.add(frame);
            unreadBytes += frame.remaining();
        }
        notifyAll();
    }

    /** The connection has ended. Frames that came before can still be received. */
    public synchronized void lost(String why) {
        loss = loss == null ? why : loss;
        notifyAll();
    }

    @Override
    public void send(ByteBuffer frame) {
        synchronized (sending) {
            requireUp();
            try {
                outlet.send(frame.duplicate());
            } catch (IOException e) {
                throw PathProblems.lost(PathProblems.reason(e));
            }
        }
    }

    @Override
    public synchronized @Nullable ByteBuffer receive(Duration patience) {
        long start = System.nanoTime();
        while (unread.isEmpty()) {
            if (oversized) {
                throw PathProblems.malformed("a frame of more than " + LARGEST_FRAME + " bytes");
            }
            requireUp();
            long left = patience.toNanos() - (System.nanoTime() - start);
            if (left <= 0) {
                return null;
            }
            pause(left);
        }
        ByteBuffer frame = unread.remove();
        unreadBytes -= frame.remaining();
        notifyAll();
        return frame;
    }

    private void requireUp() {
        String why = loss;
        if (why != null) {
            throw PathProblems.lost(why);
        }
    }

    private void pause(long nanos) {
        try {
            TimeUnit.NANOSECONDS.timedWait(this, nanos);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            lost("its thread was interrupted");
        }
    }

    @Override
    public void close() {
        if (!closed.getAndSet(true)) {
            synchronized (this) {
                unread.clear();
                lost("this end closed it");
            }
            outlet.close();
        }
    }
}
