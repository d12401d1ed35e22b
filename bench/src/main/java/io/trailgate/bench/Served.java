package io.trailgate.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trailgate.core.Folders;
import io.trailgate.embedded.EmbeddedPostgres;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;

/** The real {@code trailgate serve}, driven by the real {@code trailgate admin}. */
final class Served {
    private static final String PASSWORD = "benchmark-only";

    private final Path home;
    private final int port;
    private final boolean tls;

    Served(Scope scope, boolean tls) {
        this.tls = tls;
        home = scope.folder().resolve("home");
        port = io(EmbeddedPostgres::freePort);
        Path log = home.resolveSibling("log");
        ProcessBuilder command = new ProcessBuilder(
                Trailgate.PROGRAM, "serve", "--home", home.toString(), "--port", Integer.toString(port));
        command.command().addAll(tls ? List.of("--tls") : List.of());
        command.environment().put("TRAILGATE_ADMIN_PASSWORD", PASSWORD);
        Process process =
                Trailgate.start(scope, command.redirectErrorStream(true).redirectOutput(log.toFile()));
        while (!io(() -> Files.readString(log)).contains(":" + port)) {
            if (!process.isAlive()) {
                throw new IllegalStateException(io(() -> Files.readString(log)));
            }
            LockSupport.parkNanos(20_000_000);
        }
    }

    /** Throws unless every command works. */
    String admin(String... commands) {
        String connect = "CONNECT http" + (tls ? "s" : "") + "://127.0.0.1:" + port + " AS admin PASSWORD " + PASSWORD
                + (tls ? " !" : "");
        return io(() -> {
            Path script =
                    Files.writeString(home.resolveSibling("script"), connect + "\n" + String.join("\n", commands));
            Process client = new ProcessBuilder(Trailgate.PROGRAM, "admin", script.toString())
                    .redirectErrorStream(true)
                    .start();
            String text = new String(client.getInputStream().readAllBytes(), UTF_8);
            if (client.waitFor() != 0) {
                throw new IllegalStateException(text);
            }
            return text;
        });
    }

    /** The first line names the group. */
    void parameters(String... lines) {
        io(() -> Files.write(home.resolve("params").resolve(lines[0].split(" ", -1)[1] + ".prm"), List.of(lines)));
    }

    void login(Database database) {
        admin("ALTER CREDENTIALSTORE ADD USER " + database.url() + " PASSWORD unused ALIAS db");
    }

    /** Adds path {@code p}, which is not started. */
    void addPath(String trail, Served target) {
        if (target.tls) {
            io(() -> Files.copy(
                    target.home.resolve("config/certificate.pem"),
                    Files.createDirectories(home.resolve("config/trusted")).resolve("target.pem")));
        }
        admin(
                "ALTER CREDENTIALSTORE ADD USER admin PASSWORD " + PASSWORD + " ALIAS peer",
                "ADD DISTPATH p SOURCE trail://localhost/services/v2/sources?trail=" + trail + " TARGET ws"
                        + (target.tls ? "s" : "") + "://127.0.0.1:" + target.port + "/services/v2/targets?trail="
                        + trail + " AUTHENTICATION USERIDALIAS peer");
    }

    long trailBytes() {
        return Folders.list(home.resolve("trails")).stream()
                .mapToLong(file -> file.toFile().length())
                .sum();
    }

    private static <T> T io(Callable<T> work) {
        try {
            return work.call();
        } catch (Exception e) {
            throw new IllegalStateException(e.getMessage(), e);
        }
    }
}
