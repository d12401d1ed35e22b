package io.trailgate.postgres.session;

import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import javax.net.SocketFactory;
import jdk.net.ExtendedSocketOptions;
import org.jspecify.annotations.Nullable;

/** The socket under a connection. It notices a dead peer within a minute, and reads in large pieces. */
public final class TunedSocket extends Socket {
    private static final ThreadLocal<@Nullable TunedSocket> LATEST = new ThreadLocal<>();

    /** Stands between the driver and the network. */
    public interface Reads {
        int read(InputStream network, byte[] buffer, int at, int length) throws IOException;
    }

    /** The driver makes one of these from its name. */
    public static final class Factory extends SocketFactory {
        public Factory() {}

        @Override
        public Socket createSocket() throws IOException {
            TunedSocket socket = new TunedSocket();
            if (socket.supportedOptions().contains(ExtendedSocketOptions.TCP_KEEPIDLE)) {
                socket.setOption(ExtendedSocketOptions.TCP_KEEPIDLE, 30)
                        .setOption(ExtendedSocketOptions.TCP_KEEPINTERVAL, 10)
                        .setOption(ExtendedSocketOptions.TCP_KEEPCOUNT, 3);
            }
            LATEST.set(socket);
            return socket;
        }

        @Override
        public Socket createSocket(String host, int port) throws IOException {
            return createSocket(InetAddress.getByName(host), port);
        }

        @Override
        public Socket createSocket(InetAddress host, int port) throws IOException {
            Socket socket = createSocket();
            socket.connect(new InetSocketAddress(host, port));
            return socket;
        }

        @Override
        public Socket createSocket(String host, int port, InetAddress local, int localPort) throws IOException {
            return createSocket(InetAddress.getByName(host), port, local, localPort);
        }

        @Override
        public Socket createSocket(InetAddress host, int port, InetAddress local, int localPort) throws IOException {
            Socket socket = createSocket();
            socket.bind(new InetSocketAddress(local, localPort));
            socket.connect(new InetSocketAddress(host, port));
            return socket;
        }
    }

    private @Nullable InputStream input;
    private Reads reads = InputStream::read;

    private TunedSocket() {}

    /** The socket of the connection that this thread has just opened. */
    static TunedSocket takeLatest() {
        TunedSocket socket = requireNonNull(LATEST.get());
        LATEST.remove();
        return socket;
    }

    /** Routes all further reads from the network, which lie below TLS and never split the driver's own state. */
    public void readThrough(Reads other) {
        reads = other;
    }

    @Override
    public InputStream getInputStream() throws IOException {
        if (input == null) {
            InputStream network = super.getInputStream();
            input = new BufferedInputStream(
                    new FilterInputStream(network) {
                        @Override
                        public int read(byte[] buffer, int at, int length) throws IOException {
                            return reads.read(network, buffer, at, length);
                        }

                        /** Keeps the buffer above from reading on after it has something to return. */
                        @Override
                        public int available() {
                            return 0;
                        }
                    },
                    128 << 10);
        }
        return input;
    }
}
