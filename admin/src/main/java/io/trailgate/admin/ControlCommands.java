package io.trailgate.admin;

import io.trailgate.core.Csn;
import io.trailgate.core.ProblemException;
import io.trailgate.deployment.Replicats;
import io.trailgate.deployment.home.Begin;
import io.trailgate.deployment.home.Group;
import io.trailgate.deployment.home.Message;
import io.trailgate.language.command.Command;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Starts, stops and deletes groups and paths. */
final class ControlCommands {
    static final Map<String, Consumer<Job>> ALL = Map.of(
            "START", ControlCommands::start,
            "START DISTPATH", ControlCommands::start,
            "STOP", ControlCommands::stop,
            "STOP DISTPATH", ControlCommands::stop,
            "KILL", ControlCommands::stop,
            "RESTART", ControlCommands::restart,
            "CLEANUP EXTRACT", ControlCommands::cleanUp,
            "DELETE EXTRACT", ControlCommands::delete,
            "DELETE DISTPATH", ControlCommands::delete);

    private static final String[] POSITIONS = {"ATCSN", "AFTERCSN", "SKIPTRANSACTION", "NOFILTERDUPTRANSACTIONS"};

    private ControlCommands() {}

    private static void start(Job job) {
        Command command = job.command();
        command.oneOf("FILTERDUPTRANSACTIONS", "NOFILTERDUPTRANSACTIONS");
        command.onlyWith(!job.pattern().hasWildcard(), "one group's name", POSITIONS);
        if (command.has(POSITIONS)) {
            startAt(job, job.group());
        } else {
            job.forEachGroup(group -> job.reply().say(job.groups().start(group)));
        }
    }

    private static void startAt(Job job, Group before) {
        Command command = job.command();
        Replicats replicats = job.deployment().replicats();
        command.onlyWith(
                before.kind() == Group.Kind.REPLICAT, "a Replicat", "SKIPTRANSACTION", "NOFILTERDUPTRANSACTIONS");
        command.oneOf("SKIPTRANSACTION", "NOFILTERDUPTRANSACTIONS");
        command.oneOf("ATCSN", "AFTERCSN", "SKIPTRANSACTION");
        Optional<Csn> after = command.csn("ATCSN").map(Csn::previous).or(() -> command.csn("AFTERCSN"));
        List<Message> positioned = List.of();
        if (after.isPresent()) {
            positioned = position(job, before, new Begin.After(after.get()), command.has("NOFILTERDUPTRANSACTIONS"));
        } else if (command.has("SKIPTRANSACTION")) {
            positioned = replicats.skipTransaction(before);
        } else {
            replicats.repeat(before);
            if (before.get(Group.BEGIN_AFTER).isEmpty()) {
                job.reply()
                        .say(
                                Message.warning(
                                        "NOFILTERDUPTRANSACTIONS repeats nothing without a position. Give ATCSN or AFTERCSN with it."));
            }
        }
        try {
            List<Message> started = job.groups().start(before);
            job.reply().say(positioned);
            job.reply().say(started);
        } catch (ProblemException e) {
            takeBack(job, before, positioned);
            throw e;
        }
    }

    /** Otherwise a later plain START would skip or repeat changes unasked. */
    private static void takeBack(Job job, Group before, List<Message> positioned) {
        Group now = job.home().groups().current(before);
        boolean used =
                now.kind() == Group.Kind.REPLICAT && now.get(Group.BEGIN_AFTER).isEmpty();
        if (used) {
            job.reply().say(positioned);
            return;
        }
        job.groups()
                .alter(
                        before,
                        group -> group.with(Group.BEGIN_AFTER, before.get(Group.BEGIN_AFTER))
                                .with(Group.BEGIN_TIME, before.get(Group.BEGIN_TIME))
                                .with(Group.REPEAT, before.get(Group.REPEAT)));
        job.reply()
                .say(job.deployment()
                        .announce(Message.info(before + " keeps the position that it had before this START.")));
    }

    static List<Message> position(Job job, Group group, Begin begin, boolean repeat) {
        return group.kind() == Group.Kind.REPLICAT
                ? job.deployment().replicats().position(group, begin, repeat)
                : job.deployment().extracts().position(group, begin);
    }

    private static void stop(Job job) {
        job.forEachGroup(group -> job.reply().say(job.groups().stop(group)));
    }

    private static void restart(Job job) {
        job.forEachGroup(group -> {
            job.reply().say(job.groups().stop(group));
            job.reply().say(job.groups().start(group));
        });
    }

    private static void cleanUp(Job job) {
        job.forEachGroup(group -> {
            job.home().report(group).deleteOlderParts();
            job.info("Deleted the earlier reports of " + group + ".");
        });
    }

    private static void delete(Job job) {
        job.forEachGroup(group ->
                job.reply().say(job.groups().delete(group, job.command().has("FORCE"))));
    }
}
