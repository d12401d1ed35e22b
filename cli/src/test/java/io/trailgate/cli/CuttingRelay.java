package io.trailgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.trailgate.core.Background;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;

/** Relays TCP on loopback, and cuts a connection after a given number of bytes, wherever in a block that falls. */
final class CuttingRelay implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 9, InetAddress.getLoopbackAddress());
    private final int farPort;
    private final Queue<Integer> cutsLeft;

    /** Each number is for one connection. Later ones are left whole. */
    CuttingRelay(int farPort, Integer... bytesUntilCut) throws IOException {
        this.farPort = farPort;
        cutsLeft = new ConcurrentLinkedQueue<>(List.of(bytesUntilCut));
        Background.detach("relay", () -> {
            while (!listener.isClosed()) {
                relayOne();
            }
        });
    }

    int port() {
        return listener.getLocalPort();
    }

    boolean madeAllCuts() {
        return cutsLeft.isEmpty();
    }

    private void relayOne() {
        try {
            Socket near = listener.accept();
            Background.detach("relay", () -> connect(near));
        } catch (IOException e) {
            assertThat(listener.isClosed()).as(e.toString()).isTrue();
        }
    }

    private void connect(Socket near) {
        try (near;
                Socket far = new Socket(listener.getInetAddress(), farPort)) {
            AtomicLong budget = new AtomicLong(Objects.requireNonNullElse(cutsLeft.peek(), Integer.MAX_VALUE));
            Background.detach("relay", () -> copy(far, near, budget));
            copy(near, far, budget);
            if (budget.get() <= 0) {
                cutsLeft.poll();
            }
        } catch (IOException e) {
            // The far end is down, and the near one sees its connection close.
        }
    }

    private static void copy(Socket from, Socket to, AtomicLong budget) {
        byte[] buffer = new byte[16 << 10];
        try (from;
                to) {
            for (int count = from.getInputStream().read(buffer);
                    count > 0 && budget.addAndGet(-count) > 0;
                    count = from.getInputStream().read(buffer)) {
                to.getOutputStream().write(buffer, 0, count);
            }
        } catch (IOException e) {
            // Either end has closed, and now both have.
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}
