package io.trailgate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trailgate.core.Background;
import io.trailgate.testkit.TestDatabase;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * A simulation of a transaction pooler, not a real one. Like PgBouncer it answers the login itself, with a process id of
 * its own, and lends out the server session that was last given back until the end of each transaction.
 */
final class SimulatedPooler implements AutoCloseable {
    private static final int PROTOCOL_3 = 3 << 16;

    private static final class Packet {
        final int type;
        final byte[] body;

        Packet(int type, byte[] body) {
            this.type = type;
            this.body = body;
        }

        static Packet read(Socket from) throws IOException {
            DataInputStream in = new DataInputStream(from.getInputStream());
            return new Packet(in.readUnsignedByte(), in.readNBytes(in.readInt() - 4));
        }

        void send(Socket to) throws IOException {
            to.getOutputStream()
                    .write(ByteBuffer.allocate(5 + body.length)
                            .put((byte) type)
                            .putInt(4 + body.length)
                            .put(body)
                            .array());
        }
    }

    private final TestDatabase database;
    private final ServerSocket listener = new ServerSocket(0, 9, InetAddress.getLoopbackAddress());
    private final Deque<Socket> idle = new ConcurrentLinkedDeque<>();
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private final List<Packet> greeting = new ArrayList<>();

    SimulatedPooler(TestDatabase database) throws IOException {
        this.database = database;
        idle.push(logIn(greeting));
        Background.detach("pooler", this::accept);
    }

    String url() {
        return "postgresql://postgres@127.0.0.1:" + listener.getLocalPort() + "/" + database.name()
                + "?sslmode=disable";
    }

    private Socket logIn(List<Packet> answers) throws IOException {
        Socket server = new Socket(listener.getInetAddress(), database.server().port());
        sockets.add(server);
        byte[] login = ("user\0postgres\0database\0" + database.name() + "\0\0").getBytes(UTF_8);
        server.getOutputStream()
                .write(ByteBuffer.allocate(8 + login.length)
                        .putInt(8 + login.length)
                        .putInt(PROTOCOL_3)
                        .put(login)
                        .array());
        Packet packet;
        do {
            packet = Packet.read(server);
            answers.add(packet.type == 'K' ? new Packet('K', new byte[8]) : packet);
        } while (packet.type != 'Z');
        return server;
    }

    private void accept() {
        try {
            while (true) {
                Socket client = listener.accept();
                sockets.add(client);
                Background.detach("pooled client", () -> serve(client));
            }
        } catch (IOException e) {
            // The pooler was closed.
        }
    }

    private void serve(Socket client) {
        try (client) {
            DataInputStream in = new DataInputStream(client.getInputStream());
            in.skipNBytes(in.readInt() - 4);
            for (Packet packet : greeting) {
                packet.send(client);
            }
            Socket server = null;
            for (Packet request = Packet.read(client); request.type != 'X'; request = Packet.read(client)) {
                server = server != null ? server : idle.isEmpty() ? logIn(new ArrayList<>()) : idle.pop();
                request.send(server);
                if (request.type == 'S' || request.type == 'Q') {
                    server = answer(server, client);
                }
            }
        } catch (IOException e) {
            // The client has gone.
        }
    }

    /** Returns the server session if a transaction still holds it. */
    private Socket answer(Socket server, Socket client) throws IOException {
        Packet packet = Packet.read(server);
        for (; packet.type != 'Z'; packet = Packet.read(server)) {
            packet.send(client);
        }
        boolean free = packet.body[0] == 'I';
        if (free) {
            idle.push(server);
        }
        packet.send(client);
        return free ? null : server;
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Socket socket : sockets) {
            socket.close();
        }
    }
}
