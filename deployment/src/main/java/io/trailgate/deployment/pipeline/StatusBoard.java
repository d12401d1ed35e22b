package io.trailgate.deployment.pipeline;

import io.trailgate.core.Csn;
import io.trailgate.deployment.Deployment;
import io.trailgate.deployment.home.Group;
import io.trailgate.deployment.home.Labels;
import io.trailgate.deployment.work.Chore;
import io.trailgate.deployment.work.State;
import io.trailgate.deployment.work.Supervisor;
import io.trailgate.engine.Meter;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Lets {@code status} and {@code remove} reach the process that runs a home, through its files. */
public final class StatusBoard {
    private final Deployment deployment;
    private final Chore publishing = new Chore(Duration.ofSeconds(1));

    public StatusBoard(Deployment deployment) {
        this.deployment = deployment;
    }

    /** Call it often. Returns false once the process is asked to stop. */
    public boolean keepUp() {
        publishing.ifDue(() -> {
            if (Stream.of(Group.Kind.EXTRACT, Group.Kind.REPLICAT)
                    .allMatch(kind -> Pipeline.member(deployment.home(), kind).isPresent())) {
                publish();
            }
        });
        return !Files.exists(deployment.home().stopRequest());
    }

    Status publish() {
        Status status = status();
        status.write(deployment.home().statusFile());
        return status;
    }

    Status status() {
        Group replicat = member(Group.Kind.REPLICAT);
        Meter meter =
                deployment.groups().latestRun(replicat).map(Supervisor::meter).orElseGet(() -> new Meter(line -> {}));
        return new Status(
                statusOf(member(Group.Kind.EXTRACT)),
                statusOf(replicat),
                new Status.Progress(
                        meter.loading(),
                        meter.complete(),
                        meter.loadedRows(),
                        meter.expectedRows(),
                        meter.changes(),
                        meter.lag()));
    }

    private Group member(Group.Kind kind) {
        return Pipeline.member(deployment.home(), kind)
                .orElseThrow(() -> Labels.missing("group", kind.name(), List.of()));
    }

    private Status.GroupStatus statusOf(Group group) {
        Optional<Supervisor> run = deployment.groups().latestRun(group);
        String abend = group.get(Group.ABEND);
        return new Status.GroupStatus(
                group.name(),
                run.map(Supervisor::state).orElse(abend.isEmpty() ? State.STOPPED : State.ABENDED),
                run.map(Supervisor::detail).orElse(abend),
                run.flatMap(each -> each.meter().position()).map(Csn::toString).orElse(""));
    }
}
