package io.trailgate.deployment.pipeline;

import io.trailgate.core.Csn;
import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import io.trailgate.core.StopSignal;
import io.trailgate.deployment.Deployment;
import io.trailgate.deployment.home.Group;
import io.trailgate.deployment.home.Labels;
import io.trailgate.deployment.work.ApplyWork;
import io.trailgate.deployment.work.CaptureWork;
import io.trailgate.deployment.work.Chore;
import io.trailgate.deployment.work.Site;
import io.trailgate.deployment.work.State;
import io.trailgate.deployment.work.Supervisor;
import io.trailgate.trail.Trail;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs a home's Extract and Replicat until they are told to stop, one abends, or the target has caught up. */
final class Run {
    private final Site site;
    private final Pipeline pipeline;
    private final Observer observer;

    Run(Site site, Pipeline pipeline, Observer observer) {
        this.site = site;
        this.pipeline = pipeline;
        this.observer = observer;
    }

    /** Returns whether the target caught up. Throws what made a group abend. */
    boolean run(Replication.Service service, StopSignal stop) {
        Deployment deployment = new Deployment(site);
        StatusBoard board = new StatusBoard(deployment);
        boolean caughtUp;
        try (deployment) {
            deployment.groups().launch(pipeline.extract());
            deployment.groups().launch(pipeline.replicat());
            Runnable endService = service.start(deployment);
            try {
                caughtUp = watch(deployment, board, stop);
            } finally {
                endService.run();
            }
        }
        observer.progress(board.publish());
        List<Problem> problems = Stream.of(pipeline.extract(), pipeline.replicat())
                .flatMap(group -> latest(deployment, group).failure().stream())
                .flatMap(failure -> failure.problems().stream())
                .toList();
        if (!problems.isEmpty()) {
            throw new ProblemException(problems, null);
        }
        if (caughtUp) {
            Supervisor replicat = latest(deployment, pipeline.replicat());
            ((ApplyWork) replicat.work()).copySequences(replicat, stop);
        }
        deployment.tasks().runDue();
        return caughtUp;
    }

    private boolean watch(Deployment deployment, StatusBoard board, StopSignal stop) {
        Chore show = new Chore(Duration.ofMillis(200));
        while (!stop.await(Duration.ofMillis(site.options().untilCaughtUp() ? 10 : 200))) {
            Supervisor extract = latest(deployment, pipeline.extract());
            Supervisor replicat = latest(deployment, pipeline.replicat());
            if (replicat.meter().complete() && applied(replicat, ((CaptureWork) extract.work()).startMark())) {
                return true;
            }
            if (replicat.state() == State.ABENDED || captureEnded(extract, replicat)) {
                return false;
            }
            if (show.isDue()) {
                if (!board.keepUp()) {
                    observer.line("Stopping, as another command has asked.");
                    return false;
                }
                observer.progress(board.status());
            }
        }
        return false;
    }

    /** A client of the REST API may stop a group, and start it again. */
    private static Supervisor latest(Deployment deployment, Group group) {
        return deployment.groups().latestRun(group).orElseThrow(() -> Labels.missing("group", group.name(), List.of()));
    }

    /** What an Extract captured before it abended is still delivered, unless the target is away or being loaded. */
    private boolean captureEnded(Supervisor extract, Supervisor replicat) {
        Optional<Csn> end = site.home().trail(pipeline.trail()).end().map(Trail.End::csn);
        return extract.state() == State.ABENDED
                && (end.isEmpty()
                        || replicat.state() != State.RUNNING
                        || replicat.meter().loading()
                        || applied(replicat, end));
    }

    private static boolean applied(Supervisor replicat, Optional<Csn> csn) {
        return csn.isPresent()
                && replicat.meter()
                        .position()
                        .filter(at -> !csn.get().isAfter(at))
                        .isPresent();
    }
}
