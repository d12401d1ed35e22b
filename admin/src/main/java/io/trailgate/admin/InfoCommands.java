package io.trailgate.admin;

import io.trailgate.core.Units;
import io.trailgate.deployment.GroupInfo;
import io.trailgate.deployment.home.Bookmark;
import io.trailgate.deployment.home.Group;
import io.trailgate.deployment.home.ParameterFiles;
import io.trailgate.trail.Location;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Shows Extracts and Replicats, running or not. */
final class InfoCommands {
    static final Map<String, Consumer<Job>> ALL = Map.of(
            "INFO ALL", InfoCommands::all,
            "INFO", job -> job.forEachGroup(group -> one(job, job.groups().info(group))),
            "STATUS", job -> job.forEachGroup(group -> status(job, job.groups().info(group))));

    private InfoCommands() {}

    private static void all(Job job) {
        job.line("Program     Status      Group       Type             Lag at Chkpt  Time Since Chkpt\n");
        DeploymentCommands.SERVICES.forEach(service -> job.line(Text.pad(service, 12) + "RUNNING"));
        List<GroupInfo> groups = job.matching().stream().map(job.groups()::info).toList();
        for (GroupInfo info : groups) {
            Group group = info.group();
            job.line(Text.pad(Text.program(group), 12)
                    + Text.pad(Text.state(info.state()), 12)
                    + Text.pad(group.name(), 12)
                    + Text.pad(type(group), 17)
                    + Text.pad(Text.clock(info.lag()), 14)
                    + Text.clock(info.sinceCheckpoint()));
        }
        if (groups.isEmpty()) {
            job.line("\nNo processes found.");
        }
        // In lower case, so that a script which searches for a group's row finds one line.
        groups.stream()
                .filter(DeploymentCommands::needsAttention)
                .forEach(info -> job.line("  " + info.group().name().toLowerCase(Locale.ROOT) + ": "
                        + info.detail().lines().findFirst().orElse("")));
    }

    private static String type(Group group) {
        return switch (group.kind()) {
            case EXTRACT -> "INTEGRATED";
            case LOAD -> "SOURCEISTABLE";
            case PUMP -> "PUMP";
            default -> "NONINTEGRATED";
        };
    }

    private static void status(Job job, GroupInfo info) {
        job.line(info.group() + ": " + Text.state(info.state()));
    }

    private static void one(Job job, GroupInfo info) {
        Group group = info.group();
        Reply reply = job.reply();
        Optional<Instant> started = group.get(Group.LAST_STARTED);
        job.line("\n" + Text.pad(group.kind().isExtract() ? "Extract" : "Replicat", 11) + Text.pad(group.name(), 10)
                + (started.isPresent() ? "Last Started " : "Initialized  ")
                + Text.time(started.or(() -> group.get(Group.CREATED)).orElse(Instant.EPOCH), "uuuu-MM-dd HH:mm")
                + "   Status " + Text.state(info.state()));
        if (!group.get(Group.DESCRIPTION).isEmpty()) {
            reply.field("Description", group.get(Group.DESCRIPTION));
        }
        reply.field(
                "Checkpoint Lag", Text.clock(info.lag()) + " (updated " + Text.clock(info.sinceCheckpoint()) + " ago)");
        if (info.state().isUp()) {
            reply.field("Process ID", ProcessHandle.current().pid());
        }
        readCheckpoint(reply, info);
        reply.field(
                "Settings Profile",
                group.get(Group.MANAGEMENT)
                        .map(DefinitionCommands::spell)
                        .orElseGet(() -> job.home().profiles().nameFor(group)));
        activity(reply, info);
        if (job.command().has("DETAIL")) {
            detail(job, info);
        }
        if (job.command().has("SHOWCH")) {
            new CheckpointLayout(job, info).show();
        }
    }

    private static void readCheckpoint(Reply reply, GroupInfo info) {
        Group group = info.group();
        Optional<Instant> time = info.checkpoint().map(Bookmark::recordTime).filter(at -> !at.equals(Instant.EPOCH));
        if (group.get(Group.INPUT).isEmpty()) {
            boolean load = group.kind() == Group.Kind.LOAD;
            reply.field(
                    "Log Read Checkpoint",
                    load ? "Tables, " + Units.count(info.records(), "row") + " read" : "Transaction Log");
            time.ifPresent(at -> reply.field("", Text.seconds(at)));
            info.checkpoint()
                    .ifPresentOrElse(
                            at -> {
                                reply.field("", "SCN " + at.csn().asScn());
                                reply.field("", "LSN " + at.csn());
                            },
                            () -> reply.field("", load ? "No snapshot yet" : "Not registered"));
        } else {
            Location place = place(info);
            reply.field(
                    "Log Read Checkpoint", "File " + group.get(Group.INPUT) + Text.format("%09d", place.sequence()));
            // A pump does not open the blocks that it ships, so it knows only when it did.
            Optional<Instant> read = time.or(() -> info.checkpoint()
                    .filter(at -> place.offset() > 0)
                    .map(Bookmark::madeAt)
                    .filter(at -> !at.equals(Instant.EPOCH)));
            reply.field("", read.map(Text::micros).orElse("First Record") + "  RBA " + place.offset());
        }
    }

    /** In the trail that it reads. */
    static Location place(GroupInfo info) {
        return info.checkpoint().map(Bookmark::location).orElse(new Location(0, 0));
    }

    /** What it does, waits for or abended with. */
    static void activity(Reply reply, GroupInfo info) {
        String label = switch (info.state()) {
            case ABENDED -> "Problem";
            case WAITING -> "Waiting";
            default -> "Activity";
        };
        if (!info.detail().isEmpty()) {
            reply.field(label, info.detail().replaceAll("\\R\\h*", "\n" + Text.pad("", 21)));
        }
    }

    private static void detail(Job job, GroupInfo info) {
        Group group = info.group();
        if (!info.outputs().isEmpty()) {
            job.line(
                    "\n  Target Extract Trails:\n\n  Trail Name                                       Seqno        RBA     Max MB Trail Type\n");
        }
        for (GroupInfo.Written output : info.outputs()) {
            job.line(Text.format(
                    "  %-43s %10d %10d %10d %s",
                    output.binding().trail(),
                    output.end().sequence(),
                    output.end().offset(),
                    output.binding().megabytes(),
                    TrailCommands.type(output.binding())));
        }
        job.line("");
        job.reply().field("Records in last run", info.records());
        job.reply().field("Critical", Text.yesOrNo(group.get(Group.CRITICAL)));
        job.reply().field("Report file", job.home().report(group).path());
        job.reply().field("Parameter file", job.home().parameters().path(ParameterFiles.nameOf(group.name())));
        job.reply().field("Error log", job.home().messages().path());
    }
}
