package io.trailgate.deployment.pipeline;

import io.trailgate.core.Folders;
import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import io.trailgate.core.StopSignal;
import io.trailgate.core.connector.Source;
import io.trailgate.core.connector.Target;
import io.trailgate.deployment.home.Databases;
import io.trailgate.deployment.home.Home;
import io.trailgate.engine.capture.Extract;
import io.trailgate.trail.TrailHeader;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** The {@code remove} procedure: undoes all of a replication's set-up. The target's tables and rows stay. */
public final class Removal {
    private static final Duration STOP_PATIENCE = Duration.ofSeconds(30);

    private Removal() {}

    /** What {@link #run} would do, for the user to agree to. */
    public static String describe(Home home) {
        Pipeline pipeline = Pipeline.require(home);
        return "This ends the replication from " + pipeline.source() + " to " + pipeline.target()
                + " for good. Changes that are not yet applied will never be. The target keeps its tables.";
    }

    /**
     * Stops the home's process, if one runs.
     *
     * @param force whether to go on past a database that cannot be cleaned
     */
    public static void run(Home home, Databases databases, boolean force, Consumer<String> report, StopSignal stop) {
        Pipeline.require(home);
        Pipeline.requireNoOtherGroups(home);
        Home.Lock lock = home.lock(Duration.ZERO).orElseGet(() -> {
            report.accept("Stopping the running process.");
            Folders.replace(home.stopRequest(), new byte[0]);
            Optional<Home.Lock> freed = home.lock(STOP_PATIENCE);
            Folders.delete(home.stopRequest());
            return freed.orElseThrow(home::inUse);
        });
        try (lock) {
            undo(home, Pipeline.require(home), databases, force, report, stop);
            home.erase();
            report.accept("Emptied " + home.folder() + ".");
        }
    }

    /** The source comes first, and each side is tried whatever becomes of the other. */
    static void undo(
            Home home,
            Pipeline pipeline,
            Databases databases,
            boolean force,
            Consumer<String> report,
            StopSignal stop) {
        List<Problem> problems = new ArrayList<>();
        try (Source source = databases.source(pipeline.source(), stop)) {
            if (!force) {
                // Finding nothing to drop in another database must not pass for success.
                firstSource(home, pipeline).ifPresent(trail -> Extract.requireSameSource(source, trail));
            }
            source.unregister(pipeline.extract().databaseName(), report);
        } catch (ProblemException e) {
            problems.add(leftBehind(
                    "The source may still have slot and publication "
                            + pipeline.extract().databaseName() + ", and the slot holds its log.",
                    e));
        }
        try (Target target = databases.target(pipeline.target(), stop)) {
            target.dropStream(pipeline.replicat().databaseName(), report);
        } catch (ProblemException e) {
            problems.add(leftBehind(
                    "The target may still have the checkpoint of stream "
                            + pipeline.replicat().databaseName() + ".",
                    e));
        }
        if (!problems.isEmpty() && !force) {
            throw new ProblemException(problems, null);
        }
        problems.forEach(problem -> report.accept(problem.what()));
    }

    /** A lost or damaged trail is a reason to remove, and so must not prevent it. */
    private static Optional<TrailHeader> firstSource(Home home, Pipeline pipeline) {
        try {
            return Optional.of(home.trail(pipeline.trail()).header());
        } catch (ProblemException e) {
            return Optional.empty();
        }
    }

    private static Problem leftBehind(String what, ProblemException why) {
        return new Problem(
                "NOT_REMOVED",
                what + " " + why.problem().what(),
                "Run the command again once that is mended. If the database is gone for good, use 'trailgate remove"
                        + " --force'.");
    }
}
