package io.trailgate.deployment.pipeline;

import io.trailgate.core.Folders;
import io.trailgate.core.StopSignal;
import io.trailgate.deployment.Deployment;
import io.trailgate.deployment.home.Databases;
import io.trailgate.deployment.home.Home;
import io.trailgate.deployment.work.RunOptions;
import io.trailgate.deployment.work.Site;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The {@code replicate} procedure: sets a home up unless it is, then runs its groups. */
public final class Replication implements AutoCloseable {
    /** Lets a process that is just ending, or a {@code status}, give the lock back. */
    private static final Duration LOCK_PATIENCE = Duration.ofSeconds(2);

    /** What else runs beside the groups, such as the REST API. */
    public interface Service {
        Service NONE = deployment -> () -> {};

        /** Returns what ends it. */
        Runnable start(Deployment deployment);
    }

    private final Home home;
    private final Databases databases;
    private final Observer observer;
    private Home.@Nullable Lock lock;

    public Replication(Home home, Databases databases, Observer observer) {
        this.home = home;
        this.databases = databases;
        this.observer = observer;
    }

    /** Checks the request and, unless it is a dry run, leaves the home ready to {@link #run}. */
    public void prepare(Request request, StopSignal stop) {
        if (home.exists() && !request.dryRun()) {
            takeHome();
        }
        Pipeline found = Pipeline.read(home).orElse(null);
        if (found != null && found.ready()) {
            new Resumption(home, found, databases, request, stop).run();
            observer.line(
                    (request.dryRun() ? "Would resume" : "Resuming") + " the replication in " + home.folder() + ".");
            return;
        }
        if (home.exists()) {
            Pipeline.requireNoOtherGroups(home);
        }
        if (found != null && !request.dryRun()) {
            observer.line("Undoing a set-up that was not finished.");
            Removal.undo(home, found, databases, false, observer::line, stop);
            home.clear();
        }
        new SetUp(home, databases, request, observer).run(this::takeNewHome, stop);
    }

    /** Returns whether the target caught up, as only a run that is asked to wait for that does. */
    public boolean run(RunOptions options, Service service, StopSignal stop) {
        Folders.delete(home.statusFile());
        return new Run(new Site(home, databases, options, observer::line), Pipeline.require(home), observer)
                .run(service, stop);
    }

    private void takeHome() {
        if (lock == null) {
            home.create();
            lock = home.lock(LOCK_PATIENCE).orElseThrow(home::inUse);
            Folders.delete(home.stopRequest());
        }
    }

    private void takeNewHome() {
        takeHome();
        if (Pipeline.read(home).isPresent()) {
            throw home.inUse(); // another process set it up while we were checking
        }
        Pipeline.requireNoOtherGroups(home);
        home.clear();
    }

    @Override
    public void close() {
        if (lock != null) {
            lock.close();
        }
    }
}
