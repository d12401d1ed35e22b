package io.trailgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.trailgate.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** {@code trailgate serve} over TLS in a process of its own, driven by Admin Client scripts. */
final class Served implements AutoCloseable {
    static final String PASSWORD = "correct horse 1";

    final Path home;
    final int port;
    private Running process;

    Served(Path home) throws IOException {
        this.home = home;
        port = EmbeddedPostgres.freePort();
        start();
    }

    private void start() throws IOException {
        process = Running.child(
                Main.class,
                Map.of("TRAILGATE_ADMIN_PASSWORD", PASSWORD),
                "serve",
                "--tls",
                "--home",
                home.toString(),
                "--port",
                Integer.toString(port));
        process.untilShown(":" + port);
    }

    void killAndRestart() throws IOException {
        process.kill();
        start();
    }

    /** Lets this deployment's paths dial the other, as alias {@code peer}. */
    void trust(Served other) throws IOException {
        Files.copy(
                other.home.resolve("config/certificate.pem"),
                Files.createDirectories(home.resolve("config/trusted")).resolve(other.port + ".pem"));
        admin("ALTER CREDENTIALSTORE ADD USER admin PASSWORD \"" + PASSWORD + "\" ALIAS peer DOMAIN Net");
    }

    void parameters(String group, String... lines) throws IOException {
        Files.write(home.resolve("params").resolve(group + ".prm"), List.of(lines));
    }

    /** Every command must work. */
    String admin(String... commands) throws IOException {
        Path script = home.resolveSibling(port + ".oby");
        Files.writeString(
                script,
                "CONNECT https://127.0.0.1:" + port + " AS admin PASSWORD \"" + PASSWORD + "\" !\n"
                        + String.join("\n", commands));
        try (Running client = Running.here(Map.of(), "admin", script.toString())) {
            return client.end().ended(0).out();
        }
    }

    void await(String command, String text) {
        process.until(() -> assertThat(admin(command)).contains(text));
    }

    @Override
    public void close() {
        process.close();
    }
}
