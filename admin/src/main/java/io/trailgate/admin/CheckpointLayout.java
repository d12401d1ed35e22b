package io.trailgate.admin;

import io.trailgate.core.Csn;
import io.trailgate.core.ProblemException;
import io.trailgate.core.TableName;
import io.trailgate.core.Units;
import io.trailgate.core.connector.Upkeep;
import io.trailgate.deployment.Extracts;
import io.trailgate.deployment.GroupInfo;
import io.trailgate.deployment.home.Bookmark;
import io.trailgate.deployment.home.Group;
import io.trailgate.trail.Location;
import java.time.Instant;
import java.util.Optional;
/** {@code SHOWCH}. Scripts match its headings, and take the {@code Timestamp:} and {@code SCN:} that follow. */
record CheckpointLayout(Job job, GroupInfo info) {
    private static final String STARTUP = "Startup Checkpoint (starting position in the data source):";
    private static final String RECOVERY = "Recovery Checkpoint (position of oldest unprocessed transaction in the data source):";
    private static final String CURRENT = "Current Checkpoint (position of last record read in the data source):";

    void show() {
        Group group = info.group();
        job.line("\nCurrent Checkpoint Detail:\n\nRead Checkpoint #1\n");
        if (group.get(Group.INPUT).isEmpty()) {
            inLog();
        } else {
            job.line("  GGS Log Trail\n  " + CURRENT);
            inTrail(InfoCommands.place(info), recordTime(), group.get(Group.INPUT));
            boolean load = job.deployment().trails().info(group.get(Group.INPUT)).end().isPresent() && job.home().trail(group.get(Group.INPUT)).header().load();
            if (!load) {
                info.checkpoint().ifPresent(at -> position(at.csn()));
            }
        }
        int number = 0;
        for (GroupInfo.Written output : info.outputs()) {
            number++;
            job.line("\nWrite Checkpoint #" + number + "\n\n  GGS Log Trail\n  Current Checkpoint (current write position):");
            inTrail(output.end(), madeAt(), output.binding().trail());
            job.line("    Flip Seqno Length: No\n    Trail Type: " + TrailCommands.type(output.binding()));
        }
        if (group.kind() == Group.Kind.REPLICAT) {
            job.line("\nDatabase Checkpoint:\n  Checkpoint table = " + group.get(Group.CHECKPOINT_TABLE).map(TableName::toString).orElse("Trailgate's own")
                    + "\n  Key = " + group.databaseName() + "\n  Create Time = " + Text.seconds(group.get(Group.CREATED).orElse(Instant.EPOCH)));
        }
    }

    /** The source sends whole transactions after a commit, so the recovery and the current position are the same. */
    private void inLog() {
        Group group = info.group();
        Optional<Extracts.SourceState> source = Optional.empty();
        String retained = "";
        if (group.kind() == Group.Kind.EXTRACT && group.get(Group.LOGIN).isPresent()) {
            try {
                source = Optional.of(job.deployment().extracts().sourceState(group));
                retained = Units.bytes(source.get().log().retainedBytes()) + " " + source.get().log().warning();
            } catch (ProblemException e) {
                retained = "unknown, as are the open transactions. " + e.problem().what();
            }
        }
        Optional<Csn> current = info.checkpoint().map(Bookmark::csn);
        job.line("  Transaction Log");
        block(STARTUP, group.get(Group.REGISTERED).orElseGet(this::madeAt), source.map(Extracts.SourceState::startup));
        job.line("");
        block(RECOVERY, source.flatMap(state -> state.open().stream().findFirst()).map(Upkeep.OpenTransaction::began).orElseGet(this::recordTime), current);
        job.line("");
        block(CURRENT, recordTime(), current);
        if (!retained.isEmpty()) {
            job.line("\n  Log retained by the source: " + retained);
        }
    }

    private void block(String heading, Instant time, Optional<Csn> csn) {
        job.line("  " + heading + "\n    Timestamp: " + Text.micros(time));
        csn.ifPresentOrElse(this::position, () -> job.line("    SCN: Not available"));
    }

    private void position(Csn csn) { job.line("    SCN: " + csn.asScn() + "\n    LSN: " + csn); }

    private void inTrail(Location place, Instant time, String trail) {
        job.line("    Sequence #: " + place.sequence() + "\n    RBA: " + place.offset() + "\n    Timestamp: " + Text.micros(time) + "\n    Extract Trail: " + trail + "\n    Seqno Length: 9");
    }

    private Instant recordTime() {
        return info.checkpoint().map(Bookmark::recordTime).filter(time -> !time.equals(Instant.EPOCH)).orElseGet(this::madeAt);
    }

    private Instant madeAt() { return Instant.now().minus(info.sinceCheckpoint()); }
}
