package io.trailgate.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import io.trailgate.core.Units;
import io.trailgate.core.connector.Checkpoint;
import io.trailgate.core.connector.Source;
import io.trailgate.deployment.pipeline.Inspection;
import io.trailgate.deployment.pipeline.Status;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "status", description = "Shows a replication's state and lag, whether or not it is running.")
final class StatusCommand implements Callable<Integer> {
    private final Context context;

    @Mixin
    private HomeOption home = new HomeOption();

    @Option(names = "--json", description = "Print JSON.")
    private boolean asJson;

    StatusCommand(Context context) {
        this.context = context;
    }

    @Override
    public Integer call() {
        Inspection seen = Inspection.of(home.home(), context.databases(), context.stop());
        if (asJson) {
            Json.print(context.out(), json -> write(json, seen));
        } else {
            print(seen);
        }
        return Main.DONE;
    }

    private void print(Inspection seen) {
        Status.Progress progress = seen.status().progress();
        row("Source", seen.source().toString());
        row("Target", seen.target().toString());
        row("Extract", describe(seen.status().extract()));
        row("Replicat", describe(seen.status().replicat()));
        row(
                "Load",
                progress.complete()
                        ? "complete"
                        : progress.loading() && seen.running()
                                ? Units.count(progress.loadedRows()) + " of about "
                                        + Units.count(progress.expectedRows(), "row")
                                : "not known to be complete");
        seen.checkpoint()
                .ifPresent(at -> row(
                        "Applied",
                        "through CSN " + at.csn()
                                + commitTime(at)
                                        .map(time -> "; the last change is from " + time)
                                        .orElse("")));
        row(
                "Lag",
                seen.lag().map(Units::time).orElse("unknown")
                        + seen.behindBytes()
                                .map(bytes -> ", " + Units.bytes(bytes) + " of the source's log")
                                .orElse(""));
        row(
                "Disk",
                Units.bytes(seen.trailBytes()) + " of trail"
                        + seen.sourceLog()
                                .map(log -> ", " + Units.bytes(log.retainedBytes()) + " of log kept on the source")
                                .orElse(""));
        seen.warnings().forEach(warning -> row("Warning", warning));
    }

    private static Optional<Instant> commitTime(Checkpoint at) {
        return Optional.of(at.commitTimeMicros() / 1_000_000)
                .filter(seconds -> seconds != 0)
                .map(Instant::ofEpochSecond);
    }

    private static String describe(Status.GroupStatus group) {
        return group.name() + " " + group.state() + (group.detail().isEmpty() ? "" : ", " + group.detail());
    }

    private void row(String label, String text) {
        context.out().printf("%-10s%s%n", label, text.replace("\n", "\n        "));
    }

    private static void write(JsonGenerator json, Inspection seen) throws IOException {
        Status.Progress progress = seen.status().progress();
        json.writeStringField("source", seen.source().toString());
        json.writeStringField("target", seen.target().toString());
        json.writeBooleanField("running", seen.running());
        write(json, "extract", seen.status().extract());
        write(json, "replicat", seen.status().replicat());
        json.writeBooleanField("loadComplete", progress.complete());
        json.writeNumberField("loadedRows", progress.loadedRows());
        json.writeNumberField("expectedRows", progress.expectedRows());
        json.writeNumberField("appliedChanges", progress.changes());
        json.writeObjectField(
                "appliedCsn", seen.checkpoint().map(at -> at.csn().toString()).orElse(null));
        json.writeObjectField(
                "lastCommitTime",
                seen.checkpoint()
                        .flatMap(StatusCommand::commitTime)
                        .map(Instant::toString)
                        .orElse(null));
        json.writeObjectField("lagMillis", seen.lag().map(Duration::toMillis).orElse(null));
        json.writeObjectField("lagBytes", seen.behindBytes().orElse(null));
        json.writeObjectField(
                "retainedLogBytes",
                seen.sourceLog().map(Source.LogState::retainedBytes).orElse(null));
        json.writeNumberField("trailBytes", seen.trailBytes());
        json.writeFieldName("warnings");
        json.writeArray(
                seen.warnings().toArray(String[]::new), 0, seen.warnings().size());
    }

    private static void write(JsonGenerator json, String field, Status.GroupStatus group) throws IOException {
        json.writeObjectFieldStart(field);
        json.writeStringField("name", group.name());
        json.writeStringField("state", group.state().name());
        json.writeStringField("detail", group.detail());
        json.writeStringField("csn", group.csn());
        json.writeEndObject();
    }
}
