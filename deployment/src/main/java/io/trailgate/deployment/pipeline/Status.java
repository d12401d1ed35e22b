package io.trailgate.deployment.pipeline;

import io.trailgate.deployment.home.Stored;
import io.trailgate.deployment.work.State;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/** The state of a home's groups at one moment. */
public record Status(GroupStatus extract, GroupStatus replicat, Progress progress) {

    /**
     * One group.
     *
     * @param detail what it is doing, or why it is not
     * @param csn its durable position; empty if unknown
     */
    public record GroupStatus(String name, State state, String detail, String csn) {
        private void store(Stored to, String prefix) {
            to.set(prefix + "name", name).set(prefix + "state", state);
            to.set(prefix + "detail", detail).set(prefix + "csn", csn);
        }

        private static GroupStatus read(Stored from, String prefix) {
            return new GroupStatus(
                    from.get(prefix + "name"),
                    State.valueOf(from.get(prefix + "state")),
                    from.get(prefix + "detail"),
                    from.get(prefix + "csn"));
        }

        /** As it stands once its process is gone. */
        GroupStatus ended() {
            return state == State.ABENDED ? this : new GroupStatus(name, State.STOPPED, "", csn);
        }
    }

    /**
     * The counts of this run.
     *
     * @param complete whether the load is done and the target shows a state that the source had
     */
    public record Progress(
            boolean loading, boolean complete, long loadedRows, long expectedRows, long changes, Duration lag) {}

    void write(Path file) {
        Stored stored = new Stored(file);
        extract.store(stored, "extract.");
        replicat.store(stored, "replicat.");
        stored.set("loading", progress.loading()).set("complete", progress.complete());
        stored.set("loadedRows", progress.loadedRows()).set("expectedRows", progress.expectedRows());
        stored.set("changes", progress.changes()).set("lag", progress.lag()).write();
    }

    static Optional<Status> read(Path file) {
        return Stored.read(file)
                .map(stored -> new Status(
                        GroupStatus.read(stored, "extract."),
                        GroupStatus.read(stored, "replicat."),
                        new Progress(
                                Boolean.parseBoolean(stored.get("loading")),
                                Boolean.parseBoolean(stored.get("complete")),
                                Long.parseLong(stored.get("loadedRows")),
                                Long.parseLong(stored.get("expectedRows")),
                                Long.parseLong(stored.get("changes")),
                                Duration.parse(stored.get("lag")))));
    }
}
