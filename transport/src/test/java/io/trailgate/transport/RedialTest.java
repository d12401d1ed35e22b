package io.trailgate.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import io.trailgate.core.StopSignal;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A path may dial for days while the other deployment is away. */
class RedialTest {
    @Test
    void failedDialsLeaveNoThreadsBehind(@TempDir Path trusted) throws IOException {
        HttpServer busy = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        busy.createContext("/", call -> {
            call.sendResponseHeaders(503, -1);
            call.close();
        });
        busy.start();
        try {
            URI uri = URI.create("ws://127.0.0.1:" + busy.getAddress().getPort() + "/");
            int before = Thread.getAllStackTraces().size();
            for (int i = 0; i < 40; i++) {
                assertThatThrownBy(() -> Links.dial(uri, "user", "password", trusted, new StopSignal()))
                        .hasMessageStartingWith("PATH_UNREACHABLE:");
            }
            assertThat(Thread.getAllStackTraces().size() - before).isLessThan(20);
        } finally {
            busy.stop(0);
        }
    }
}
