package io.trailgate.transport;

import static io.trailgate.transport.SocketServer.PASSWORD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trailgate.core.Folders;
import io.trailgate.core.OutageException;
import io.trailgate.core.ProblemException;
import io.trailgate.core.StopSignal;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WebSocketTest {
    @TempDir
    static Path tls;

    private Ends ends;

    @BeforeEach
    void create(@TempDir Path folder) {
        ends = new Ends(folder);
    }

    @AfterEach
    void stop() {
        ends.close();
    }

    @BeforeAll
    static void makeCertificate() throws Exception {
        Path store = tls.resolve("server.p12");
        assertThat(new ProcessBuilder(
                                Path.of(System.getProperty("java.home"), "bin", "keytool")
                                        .toString(),
                                "-genkeypair",
                                "-keyalg",
                                "EC",
                                "-alias",
                                "server",
                                "-dname",
                                "CN=test",
                                "-ext",
                                "san=ip:127.0.0.1",
                                "-storepass",
                                "changeit",
                                "-keystore",
                                store.toString())
                        .start()
                        .waitFor())
                .isZero();
        byte[] certificate = KeyStore.getInstance(store.toFile(), "changeit".toCharArray())
                .getCertificate("server")
                .getEncoded();
        Files.writeString(
                Folders.create(tls.resolve("trusted")).resolve("server.pem"),
                "\uFEFF-----BEGIN CERTIFICATE-----\r\n"
                        + Base64.getMimeEncoder().encodeToString(certificate) + "\r\n-----END CERTIFICATE-----\r\n");
    }

    private static Link dial(String address, String password, String trusted) {
        return Links.dial(URI.create(address), "ann", password, tls.resolve(trusted), new StopSignal());
    }

    @ParameterizedTest
    @CsvSource({"ws,true", "ws,false", "wss,true", "wss,false"})
    void shipsAndStopsWhicheverEndDials(String scheme, boolean senderDials) throws InterruptedException {
        ends.create(false, "a");
        ends.write(1 << 20, 700_000, 1, 2, 3);
        try (SocketServer server = new SocketServer(scheme.equals("wss") ? tls.resolve("server.p12") : null)) {
            Link dialled = dial(scheme + "://127.0.0.1:" + server.port() + "/path", PASSWORD, "trusted");
            Link accepted = server.links.take();
            ends.start(Ends.ALL, senderDials ? dialled : accepted, senderDials ? accepted : dialled);
            ends.awaitDelivery();
            ends.assertSameFiles();
            ends.source.erase();
            ends.create(false, "a");
            ends.assertBothStop("OTHER_TRAIL", "bb");
        }
    }

    @Test
    void refusalsAreStopsOrOutages() {
        String address;
        try (SocketServer server = new SocketServer(null)) {
            address = "ws://127.0.0.1:" + server.port() + "/path";
            assertThatThrownBy(() -> dial(address, "guess", "none"))
                    .isExactlyInstanceOf(ProblemException.class)
                    .hasMessageContainingAll("PATH_REFUSED", "HTTP 401 \"Wrong password\"")
                    .hasMessageNotContaining("guess");
            for (int status : new int[] {302, 400, 403, 404, 409, 429, 503}) {
                assertThatThrownBy(() -> dial(address + "?status=" + status, PASSWORD, "none"))
                        .isExactlyInstanceOf(status < 409 ? ProblemException.class : OutageException.class)
                        .hasMessageContaining("HTTP " + status + " \"Not now\"");
            }
        }
        assertThatThrownBy(() -> dial(address, PASSWORD, "none")).isInstanceOf(OutageException.class);
    }

    @Test
    void aCertificateMustBeTrustedAndNameTheHost() {
        try (SocketServer server = new SocketServer(tls.resolve("server.p12"))) {
            assertThatThrownBy(() -> dial("wss://127.0.0.1:" + server.port() + "/path", PASSWORD, "none"))
                    .hasMessageStartingWith("BAD_CERTIFICATE");
            assertThatThrownBy(() -> dial("wss://localhost:" + server.port() + "/path", PASSWORD, "trusted"))
                    .hasMessageStartingWith("BAD_CERTIFICATE")
                    .hasMessageContaining("localhost found");
        }
    }
}
