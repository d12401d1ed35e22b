package io.trailgate.embedded;

import io.trailgate.core.Folders;
import io.trailgate.core.Problem;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;

/** A throw-away cluster on a free loopback port, with logical decoding on and a trusted user {@code postgres}. */
public final class EmbeddedPostgres implements AutoCloseable {
    private final PostgresPrograms programs;
    private final Path folder = PostgresPrograms.scratchFolder("trailgate-pg-");
    private final int port;

    /**
     * Creates and starts a cluster.
     *
     * @param settings lines for {@code postgresql.conf}, which override the defaults
     */
    public EmbeddedPostgres(PostgresPrograms programs, String... settings) {
        this.programs = programs;
        try {
            port = freePort();
            PostgresPrograms.handOver(folder);
            programs.run("initdb", "-D", data().toString(), "-Upostgres", "-Atrust", "-EUTF8", "--locale=C", "-N");
            configure("listen_addresses='127.0.0.1'", "unix_socket_directories=''", "wal_level=logical");
            configure("port=" + port);
            configure(settings);
            start();
        } catch (IOException e) {
            close();
            throw Problem.ofFile(folder, e).stop(e);
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    public static int freePort() throws IOException {
        try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return probe.getLocalPort();
        }
    }

    public int port() {
        return port;
    }

    public Path data() {
        return folder.resolve("data");
    }

    public String url(String database) {
        return "postgresql://postgres@127.0.0.1:" + port + "/" + database;
    }

    public String jdbcUrl(String database) {
        return "jdbc:postgresql://127.0.0.1:" + port + "/" + database + "?user=postgres";
    }

    /** Adds lines to {@code postgresql.conf}; they hold from the next start. */
    public void configure(String... settings) {
        Path file = data().resolve("postgresql.conf");
        try {
            Files.write(file, List.of(settings), StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw Problem.ofFile(file, e).stop(e);
        }
    }

    public void start() {
        control("-l", folder.resolve("log").toString(), "start");
    }

    public void stop() {
        control("-m", "fast", "stop");
    }

    /** Stops without a checkpoint, so that the next start is a crash recovery. */
    public void crash() {
        if (Files.exists(data().resolve("postmaster.pid"))) {
            control("-m", "immediate", "stop");
        }
    }

    private void control(String option, String value, String action) {
        programs.run("pg_ctl", "-D", data().toString(), "-w", option, value, action);
    }

    @Override
    public void close() {
        crash();
        Folders.delete(folder);
    }
}
