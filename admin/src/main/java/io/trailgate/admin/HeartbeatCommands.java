package io.trailgate.admin;

import io.trailgate.core.Problem;
import io.trailgate.core.Units;
import io.trailgate.core.connector.Upkeep;
import io.trailgate.deployment.home.Labels;
import io.trailgate.deployment.home.Message;
import io.trailgate.language.command.Command;
import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;
/** A database's heartbeat tables. */
final class HeartbeatCommands {
    static final Map<String, Consumer<Job>> ALL = Map.of(
            "ADD HEARTBEATTABLE", job -> job.inDatabase(database -> add(job, database)),
            "ALTER HEARTBEATTABLE", job -> job.inDatabase(database -> alter(job, database)),
            "INFO HEARTBEATTABLE", job -> job.inDatabase(database -> show(job, existing(database))),
            "DELETE HEARTBEATTABLE", job -> job.inDatabase(database -> delete(job, database)),
            "DELETE HEARTBEATENTRY", HeartbeatCommands::deleteEntry);

    private HeartbeatCommands() {}

    private static Upkeep.Heartbeats existing(Upkeep database) {
        return database.heartbeats().orElseThrow(() -> new Problem(Problem.NOT_FOUND, "This database has no heartbeat table.", "Run ADD HEARTBEATTABLE.").stop());
    }

    private static void add(Job job, Upkeep database) {
        if (database.heartbeats().isPresent()) {
            throw new Problem(Problem.ALREADY_EXISTS, "This database already has a heartbeat table.", "ALTER HEARTBEATTABLE changes its settings.").stop();
        }
        set(job, database, Upkeep.Heartbeats.DEFAULT);
        job.reply().say(Message.info("OGG-14101", "Successfully added heartbeat table."));
    }

    private static void alter(Job job, Upkeep database) {
        set(job, database, existing(database));
        job.info("Successfully altered heartbeat table.");
    }

    private static void set(Job job, Upkeep database, Upkeep.Heartbeats was) {
        Command command = job.command();
        database.setHeartbeats(job.home().parameters().globals().schema(), new Upkeep.Heartbeats(
                command.number("FREQUENCY", 1, 86_400).map(Duration::ofSeconds).orElse(was.frequency()),
                command.number("RETENTION_TIME", 1, 3650).map(Duration::ofDays).orElse(was.retention()),
                command.number("PURGE_FREQUENCY", 1, 3650).map(Duration::ofDays).orElse(was.purgeFrequency()),
                command.oneOf("TARGETONLY", "NOTARGETONLY").map("TARGETONLY"::equals).orElse(was.targetOnly())));
    }

    private static void show(Job job, Upkeep.Heartbeats settings) {
        job.reply().field("Frequency", Units.count(settings.frequency().toSeconds(), "second"));
        job.reply().field("Retention time", Units.count(settings.retention().toDays(), "day"));
        job.reply().field("Purge frequency", Units.count(settings.purgeFrequency().toDays(), "day"));
        job.reply().field("Target only", Text.yesOrNo(settings.targetOnly()));
    }

    private static void delete(Job job, Upkeep database) {
        existing(database);
        database.dropHeartbeats();
        job.info("Successfully deleted heartbeat table.");
    }

    private static void deleteEntry(Job job) {
        String group = Labels.group(job.command().subject());
        job.inDatabase(database -> {
            existing(database);
            database.deleteHeartbeatSamples(group);
        });
        job.info("Deleted the heartbeats of " + group + ".");
    }
}
