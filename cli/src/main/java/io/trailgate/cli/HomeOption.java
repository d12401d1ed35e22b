package io.trailgate.cli;

import io.trailgate.deployment.home.Home;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The option that names a home. */
final class HomeOption {
    @Option(
            names = "--home",
            paramLabel = "DIR",
            description = "The folder that holds the replication's files. Default: ./trailgate-home")
    private Path folder = Path.of("trailgate-home");

    Home home() {
        return new Home(folder);
    }
}
