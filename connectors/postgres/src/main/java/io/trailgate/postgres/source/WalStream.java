package io.trailgate.postgres.source;

import io.trailgate.core.Background;
import io.trailgate.core.Bytes;
import io.trailgate.core.CrashPoint;
import io.trailgate.core.Csn;
import io.trailgate.core.StopSignal;
import io.trailgate.core.TableDefinition;
import io.trailgate.core.connector.CaptureRequest;
import io.trailgate.core.connector.ChangeSink;
import io.trailgate.postgres.session.Session;
import io.trailgate.postgres.session.Sql;
import io.trailgate.postgres.session.TunedSocket;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.postgresql.copy.CopyDual;

/**
 * The replication connection while it streams. It steps in wherever the driver reads from the network, because only
 * there is it known that the next read would wait: the moment to sync the trail and acknowledge.
 */
final class WalStream implements AutoCloseable {
    private static final int WAKE_MILLIS = 250;

    /** An acknowledgement per commit would cost the server a sixth of its speed. */
    private static final long ACKNOWLEDGE_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

    private static final Duration STATUS_INTERVAL = Duration.ofSeconds(1);

    /** A server that decodes a large transaction for other tables may say nothing for long. */
    private static final long SILENCE_NANOS = TimeUnit.MINUTES.toNanos(10);

    private static final int SMALL_READ = 32 << 10;
    private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(10);
    private static final int DATA_AT = 25;

    private final Session session;
    private final ChangeSink sink;
    private final PgOutput decoder;
    private final CopyDual stream;
    private final StopSignal closed = new StopSignal();
    private volatile Csn durable;
    private volatile long lastStatus = System.nanoTime();
    private Csn acknowledged;
    private int lastRead;
    private @Nullable RuntimeException sinkFailure;

    WalStream(Session replication, CaptureRequest request, ChangeSink sink) {
        session = replication;
        this.sink = sink;
        durable = request.after();
        acknowledged = request.after();
        decoder = new PgOutput(request, sink);
        boolean binary = request.tables().stream().allMatch(TableDefinition::binary);
        stream = session.call(c -> session.driver()
                .getCopyAPI()
                .copyDual("START_REPLICATION SLOT " + Sql.name(request.capture()) + " LOGICAL " + request.after()
                        + " (proto_version '2', streaming 'on', binary '" + binary + "', publication_names "
                        + Sql.literal(Sql.name(request.capture())) + ")"));
    }

    void run(StopSignal stop) {
        TunedSocket socket = session.takeSocket();
        socket.readThrough(this::read);
        // While a large transaction is copied into the trail nothing is read, and the server must still hear from us.
        Background.detach("source status", this::keepAlive);
        StopSignal.Subscription wake = stop.onRaise(() -> endInput(socket));
        try (wake) {
            socket.setSoTimeout(WAKE_MILLIS);
            if (socket.getInetAddress().isLoopbackAddress()) {
                // A window that fills at once makes the sender's kernel merge its many small writes. Over a real
                // network it would limit the rate.
                socket.setReceiveBufferSize(64 << 10);
            }
            while (!stop.isRaised()) {
                receive();
            }
        } catch (SQLException | IOException e) {
            if (sinkFailure != null) {
                throw sinkFailure;
            }
            if (!stop.isRaised()) {
                throw SourceFailures.of(
                        session, e instanceof SQLException sql ? sql : new SQLException(e.toString(), "08006", e));
            }
        }
        durable = sink.sync(ChangeSink.Moment.URGENT);
        tryStatus();
    }

    private void receive() throws SQLException {
        byte[] frame = stream.readFromCopy();
        if (frame == null) {
            throw new SQLException("the server ended the replication stream", "57P01");
        }
        if (frame[0] == 'w') {
            decoder.decode(frame, DATA_AT, Bytes.longAt(frame, 17));
        } else if (frame[0] == 'k') {
            decoder.keepalive(new Csn(Bytes.longAt(frame, 1)));
            if (frame[17] != 0) {
                // A server that is shutting down waits until we confirm all that it has sent.
                durable = sink.sync(ChangeSink.Moment.URGENT);
                sendStatus(false);
            }
        }
    }

    private int read(InputStream network, byte[] buffer, int at, int length) throws IOException {
        if (lastRead < SMALL_READ && decoder.behind()) {
            // The server spends more on sending each small message than on decoding it, unless they pile up.
            LockSupport.parkNanos(PAUSE_NANOS);
        }
        long waitingSince = System.nanoTime();
        offerSync(!decoder.behind() && network.available() == 0);
        while (true) {
            try {
                lastRead = network.read(buffer, at, length);
                return lastRead;
            } catch (SocketTimeoutException e) {
                if (System.nanoTime() - waitingSince > SILENCE_NANOS) {
                    throw new IOException("the server has been silent for ten minutes", e);
                }
                offerSync(true);
            }
        }
    }

    private void offerSync(boolean idle) throws IOException {
        try {
            durable = sink.sync(idle ? ChangeSink.Moment.IDLE : ChangeSink.Moment.BUSY);
            long quiet = System.nanoTime() - lastStatus;
            if (durable.isAfter(acknowledged) && quiet >= ACKNOWLEDGE_NANOS) {
                acknowledged = durable;
                sendStatus(false);
                CrashPoint.AFTER_SOURCE_ACKNOWLEDGED.reached();
            } else if (quiet >= STATUS_INTERVAL.toNanos()) {
                sendStatus(true);
            }
        } catch (SQLException e) {
            throw new IOException(e);
        } catch (RuntimeException e) {
            // The driver, and TLS below it, would turn this into a lost connection.
            sinkFailure = e;
            throw new IOException(e);
        }
    }

    private void keepAlive() {
        while (!closed.await(STATUS_INTERVAL)) {
            if (System.nanoTime() - lastStatus >= 2 * STATUS_INTERVAL.toNanos()) {
                tryStatus();
            }
        }
    }

    private void tryStatus() {
        try {
            sendStatus(false);
        } catch (SQLException e) {
            // The reader meets the same failure, and a lost acknowledgement only keeps some log a little longer.
            closed.raise();
        }
    }

    private void sendStatus(boolean wantReply) throws SQLException {
        long position = durable.number();
        Bytes status =
                new Bytes(34).putByte('r').putLong(position).putLong(position).putLong(position);
        status.putLong(System.currentTimeMillis() * 1000 - PgOutput.EPOCH_MICROS)
                .putByte(wantReply ? 1 : 0);
        stream.writeToCopy(status.array(), 0, status.size());
        stream.flushCopy();
        lastStatus = System.nanoTime();
    }

    /** Wakes the reader, and leaves the way open for a last acknowledgement. */
    private void endInput(Socket socket) {
        try {
            socket.shutdownInput();
        } catch (IOException e) {
            closed.raise(); // it is closed already
        }
    }

    @Override
    public void close() {
        closed.raise();
        decoder.close();
    }
}
