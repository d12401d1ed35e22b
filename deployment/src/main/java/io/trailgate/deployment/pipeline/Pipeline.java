package io.trailgate.deployment.pipeline;

import io.trailgate.core.DatabaseUrl;
import io.trailgate.core.Findings;
import io.trailgate.core.Problem;
import io.trailgate.core.settings.Alias;
import io.trailgate.core.settings.ExtractSettings;
import io.trailgate.core.settings.ReplicatSettings;
import io.trailgate.deployment.home.Credential;
import io.trailgate.deployment.home.Group;
import io.trailgate.deployment.home.Home;
import io.trailgate.deployment.home.ParameterFiles;
import io.trailgate.language.ParameterText;
import io.trailgate.mapping.Mapping;
import java.util.List;
import java.util.Optional;

/** The Extract and the Replicat that the command line has set up in a home, as its files describe them. */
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
        return member(home, Group.Kind.EXTRACT)
                .flatMap(extract -> member(home, Group.Kind.REPLICAT).map(replicat -> read(home, extract, replicat)));
    }

    static Optional<Group> member(Home home, Group.Kind kind) {
        return home.groups().all().stream()
                .filter(group -> group.kind() == kind && group.get(Group.PIPELINE))
                .findFirst();
    }

    static Pipeline require(Home home) {
        return read(home)
                .orElseThrow(() -> new Problem(
                                "NO_REPLICATION",
                                "There is no replication in " + home.folder() + ".",
                                "Give --home the folder that 'trailgate replicate' used. For other groups, use 'trailgate admin'.")
                        .stop());
    }

    private static Pipeline read(Home home, Group extract, Group replicat) {
        ExtractSettings capture = home.parameters().extract(extract.name()).settings();
        ReplicatSettings apply = home.parameters().replicat(replicat.name()).settings();
        return new Pipeline(extract, capture, url(home, loginOf(capture)), replicat, apply, url(home, apply.alias()));
    }

    private static Alias loginOf(ExtractSettings capture) {
        return Optional.ofNullable(capture.alias())
                .orElseThrow(() -> ParameterFiles.mismatch(capture.name(), "has no USERIDALIAS", "Add a line for it."));
    }

    private static DatabaseUrl url(Home home, Alias alias) {
        return home.credentials().get(alias).url("postgresql");
    }

    Alias sourceLogin() {
        return loginOf(extractSettings);
    }

    String trail() {
        return replicat.get(Group.INPUT);
    }

    void save(Home home) {
        home.credentials().putOwn(sourceLogin(), Credential.of(source));
        home.credentials().putOwn(replicatSettings.alias(), Credential.of(target));
        home.parameters().write(ParameterFiles.nameOf(extract.name()), ParameterText.of(extractSettings));
        home.parameters().write(ParameterFiles.nameOf(replicat.name()), ParameterText.of(replicatSettings));
        home.groups().add(replicat);
        home.groups().add(extract);
    }

    boolean ready() {
        return !extract.get(Group.DRAFT) && !replicat.get(Group.DRAFT);
    }

    Mapping mapping() {
        return new Mapping(replicatSettings.maps(), replicatSettings.excluded());
    }

    /** Setting up and removing clear the whole home, so they must not meet groups that someone else has added. */
    static void requireNoOtherGroups(Home home) {
        List<Group> others = home.groups().all().stream()
                .filter(group -> !group.get(Group.PIPELINE))
                .toList();
        if (!others.isEmpty()) {
            throw new Problem(
                            "OTHER_REPLICATION",
                            home.folder() + " also holds " + Findings.list(others) + ".",
                            "Delete those in the Admin Client first, or give another --home.")
                    .stop();
        }
    }
}
