package io.trailgate.deployment.pipeline;

import io.trailgate.core.DatabaseUrl;
import io.trailgate.core.ProblemException;
import io.trailgate.core.StopSignal;
import io.trailgate.core.connector.Checkpoint;
import io.trailgate.core.connector.Source;
import io.trailgate.core.connector.Target;
import io.trailgate.deployment.home.Databases;
import io.trailgate.deployment.home.Group;
import io.trailgate.deployment.home.Home;
import io.trailgate.deployment.work.State;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * A replication as {@code status} shows it: what its process last said, and what the databases say now.
 *
 * @param sourceLog absent if the source cannot be asked
 * @param checkpoint absent if the target cannot be asked
 */
public record Inspection(
        DatabaseUrl source,
        DatabaseUrl target,
        boolean running,
        Status status,
        long trailBytes,
        Optional<Source.LogState> sourceLog,
        Optional<Checkpoint> checkpoint,
        List<String> warnings) {

    public static Inspection of(Home home, Databases databases, StopSignal stop) {
        Pipeline pipeline = Pipeline.require(home);
        Optional<Home.Lock> free = home.lock(Duration.ZERO);
        free.ifPresent(Home.Lock::close);
        Status status = Status.read(home.statusFile()).orElseGet(() -> notStarted(pipeline));
        if (free.isPresent()) {
            status = new Status(status.extract().ended(), status.replicat().ended(), status.progress());
        }
        List<String> warnings = new ArrayList<>();
        Optional<Checkpoint> checkpoint = ask(warnings, () -> {
            try (Target target = databases.target(pipeline.target(), stop)) {
                return target.checkpoint(pipeline.replicat().databaseName());
            }
        });
        Optional<Source.LogState> log = ask(warnings, () -> {
            try (Source source = databases.source(pipeline.source(), stop)) {
                return Optional.of(source.logState(pipeline.extract().databaseName()));
            }
        });
        log.map(Source.LogState::warning).filter(warning -> !warning.isEmpty()).ifPresent(warnings::add);
        return new Inspection(
                pipeline.source(),
                pipeline.target(),
                free.isEmpty(),
                status,
                home.trail(pipeline.trail()).sizeBytes(),
                log,
                checkpoint,
                warnings);
    }

    private static Status notStarted(Pipeline pipeline) {
        Function<Group, Status.GroupStatus> starting =
                group -> new Status.GroupStatus(group.name(), State.RUNNING, "setting up", "");
        return new Status(
                starting.apply(pipeline.extract()),
                starting.apply(pipeline.replicat()),
                new Status.Progress(false, false, 0, 0, 0, Duration.ZERO));
    }

    private static <T> Optional<T> ask(List<String> warnings, Supplier<Optional<T>> question) {
        try {
            return question.get();
        } catch (ProblemException e) {
            warnings.add(e.problem().what());
            return Optional.empty();
        }
    }

    /** How much of the source's log lies beyond the target's checkpoint, for whichever tables. */
    public Optional<Long> behindBytes() {
        return sourceLog.flatMap(log ->
                checkpoint.map(at -> Math.max(0, log.end().number() - at.csn().number())));
    }

    /** Known only while both groups are at work on the stream. */
    public Optional<Duration> lag() {
        boolean flowing = status.extract().state() == State.RUNNING
                && status.replicat().state() == State.RUNNING
                && status.progress().complete();
        return flowing ? Optional.of(status.progress().lag()) : Optional.empty();
    }
}
