package io.trailgate.cli.admin;

import io.trailgate.deployment.Deployment;
import io.trailgate.deployment.home.Databases;
import io.trailgate.deployment.home.Home;
import io.trailgate.deployment.work.RunOptions;
import io.trailgate.deployment.work.Site;
import io.trailgate.engine.Throttle;
import io.trailgate.server.Listening;
import io.trailgate.server.Server;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A deployment in this JVM. */
abstract class Administered {
    static final String PASSWORD = "Quiet \"pass\", 1!";

    @TempDir
    Path folder;

    Deployment deployment;

    @BeforeEach
    void deploy() {
        Home home = new Home(folder.resolve("west"));
        home.create();
        deployment = new Deployment(
                new Site(home, new Databases(Map.of()), RunOptions.of(false, 2, Throttle.Rate.UNLIMITED), line -> {}));
    }

    @AfterEach
    void undeploy() {
        deployment.close();
    }

    Server serve(boolean tls) {
        return new Server(
                deployment,
                new Listening(InetAddress.getLoopbackAddress(), 0, tls, Optional.empty()),
                Map.of(Server.PASSWORD_VARIABLE, PASSWORD),
                line -> {});
    }

    void file(String name, String... lines) {
        deployment.home().parameters().write(name, String.join("\n", lines));
    }
}
