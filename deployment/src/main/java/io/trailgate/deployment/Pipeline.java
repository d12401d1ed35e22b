package io.trailgate.deployment;

import io.trailgate.core.DatabaseUrl;
import io.trailgate.core.Problem;
import io.trailgate.core.settings.ExtractSettings;
import io.trailgate.core.settings.ReplicatSettings;
import io.trailgate.deployment.home.Credentials;
import io.trailgate.deployment.home.Group;
import io.trailgate.deployment.home.Home;
import io.trailgate.language.ParameterFile;
import io.trailgate.language.ParameterText;
import io.trailgate.mapping.Mapping;
import java.util.Optional;

/** The Extract and the Replicat of a home, as its files describe them. */
record Pipeline(
        Group extract,
        ExtractSettings extractSettings,
        DatabaseUrl source,
        Group replicat,
        ReplicatSettings replicatSettings,
        DatabaseUrl target) {

    /** The Extract is saved last, so without it there is none. */
    static Optional<Pipeline> read(Home home) {
        if (!home.exists()) {
            return Optional.empty();
        }
        return home.group(Group.Kind.EXTRACT)
                .flatMap(extract -> home.group(Group.Kind.REPLICAT).map(replicat -> read(home, extract, replicat)));
    }

    static Pipeline require(Home home) {
        return read(home)
                .orElseThrow(() -> new Problem(
                                "NO_REPLICATION",
                                "There is no replication in " + home.folder() + ".",
                                "Give --home the folder that 'trailgate replicate' used.")
                        .stop());
    }

    private static Pipeline read(Home home, Group extract, Group replicat) {
        ExtractSettings capture =
                ParameterFile.extract(home.parameterFile(extract).toString(), home.parameters(extract));
        ReplicatSettings apply =
                ParameterFile.replicat(home.parameterFile(replicat).toString(), home.parameters(replicat));
        requireSame(home, extract, "EXTRACT", capture.name(), extract.name());
        requireSame(home, extract, "EXTTRAIL", capture.trail(), extract.trail());
        requireSame(home, replicat, "REPLICAT", apply.name(), replicat.name());
        Credentials credentials = home.credentials();
        return new Pipeline(
                extract, capture, credentials.get(capture.alias()), replicat, apply, credentials.get(apply.alias()));
    }

    private static void requireSame(Home home, Group group, String keyword, String written, String actual) {
        if (!written.equals(actual)) {
            throw new Problem(
                            "BAD_PARAMETER",
                            home.parameterFile(group) + " says " + keyword + " " + written + ", but the group has "
                                    + actual + ".",
                            "Write " + keyword + " " + actual + ".")
                    .stop();
        }
    }

    void save(Home home) {
        home.credentials().put(extractSettings.alias(), source);
        home.credentials().put(replicatSettings.alias(), target);
        home.saveParameters(extract, ParameterText.of(extractSettings));
        home.saveParameters(replicat, ParameterText.of(replicatSettings));
        home.save(replicat);
        home.save(extract);
    }

    boolean ready() {
        return extract.ready() && replicat.ready();
    }

    Mapping mapping() {
        return new Mapping(replicatSettings.maps(), replicatSettings.excluded());
    }
}
