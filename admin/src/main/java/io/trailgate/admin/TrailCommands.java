package io.trailgate.admin;

import io.trailgate.core.Units;
import io.trailgate.core.settings.NamePattern;
import io.trailgate.core.settings.TrailName;
import io.trailgate.deployment.GroupInfo;
import io.trailgate.deployment.Tasks;
import io.trailgate.deployment.Trails;
import io.trailgate.deployment.home.Binding;
import io.trailgate.deployment.home.Group;
import io.trailgate.deployment.home.Labels;
import io.trailgate.language.command.Command;
import io.trailgate.trail.Location;
import io.trailgate.trail.Trail;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.regex.Pattern;
/** Trails, and the tasks that purge them. */
final class TrailCommands {
    static final Map<String, Consumer<Job>> ALL = Map.of(
            "ADD EXTTRAIL", TrailCommands::add,
            "ADD RMTTRAIL", TrailCommands::add,
            "ALTER EXTTRAIL", TrailCommands::alter,
            "INFO EXTTRAIL", TrailCommands::info,
            "DELETE EXTTRAIL", TrailCommands::delete,
            "PURGE EXTTRAIL", TrailCommands::purge,
            "ADD TASK", TrailCommands::addTask,
            "INFO TASK", TrailCommands::tasks,
            "DELETE TASK", TrailCommands::deleteTask);

    private TrailCommands() {}

    static String type(Binding binding) { return binding.remote() ? "RMTTRAIL" : "EXTTRAIL"; }

    private static boolean remote(Job job) { return job.command().noun().equals("RMTTRAIL"); }

    private static void add(Job job) {
        Command command = job.command();
        Binding binding = new Binding(command.subject(), remote(job), command.number("MEGABYTES", 1).orElse(Binding.DEFAULT_MEGABYTES));
        job.deployment().extracts().bind(job.extract(command.required("EXTRACT")), binding);
        job.info(type(binding) + " added.");
    }

    /** Does the work for each trail that is meant, with its Extract. */
    private static void forEachBound(Job job, BiConsumer<Group, GroupInfo.Written> work) {
        NamePattern pattern = job.pattern();
        List<Group> extracts = job.command().text("EXTRACT").map(name -> List.of(job.extract(name))).orElseGet(() -> job.groups().all(Group.Kind::isExtract));
        boolean found = false;
        for (Group extract : extracts) {
            for (GroupInfo.Written output : job.groups().info(extract).outputs()) {
                String trail = output.binding().trail();
                if (output.binding().remote() == remote(job) && (pattern.hasWildcard() ? pattern.matches(trail) : TrailName.of(pattern.text()).equals(trail))) {
                    found = true;
                    job.reply().attempt(() -> work.accept(extract, output));
                }
            }
        }
        if (!found && !pattern.hasWildcard()) {
            throw Labels.missing(job.command().noun(), pattern.text(), List.of());
        }
        if (!found) {
            job.line("No trails found.");
        }
    }

    private static void alter(Job job) {
        int megabytes = job.command().number("MEGABYTES", 1).orElseThrow(() -> job.command().lacks("MEGABYTES"));
        forEachBound(job, (extract, output) -> {
            job.deployment().extracts().bind(extract, new Binding(output.binding().trail(), false, megabytes));
            job.info("EXTTRAIL altered. It takes effect at the next start of " + extract + ".");
        });
    }

    private static void delete(Job job) {
        forEachBound(job, (extract, output) -> {
            job.deployment().extracts().unbind(extract, output.binding());
            job.info("Deleted " + type(output.binding()) + " " + output.binding().trail() + " of " + extract + ". Its files stay.");
        });
    }

    private static void info(Job job) {
        if (remote(job)) {
            forEachBound(job, (extract, output) -> show(job, output.binding().trail(), Optional.of(extract), output.end()));
            return;
        }
        Trails trails = job.deployment().trails();
        List<String> names = trails.matching(job.pattern().text());
        if (names.isEmpty()) {
            job.line("No trails found.");
        }
        for (String name : names) {
            Trails.TrailInfo trail = trails.info(name);
            show(job, name, trail.writer(), trail.end().map(Trail.End::location).orElse(new Location(0, 0)));
            trail.writer().stream().flatMap(writer -> writer.get(Group.OUTPUTS).stream()).filter(output -> !output.remote() && output.trail().equals(name))
                    .forEach(output -> job.reply().field("File Size:", output.megabytes() + "M"));
            job.reply().field("On disk:", Units.count(trail.sequences().size(), "file") + ", " + Units.bytes(trail.bytes()));
            job.reply().field("Readers:", trail.readers().isEmpty() ? "none" : Text.list(trail.readers().stream().map(Group::name).toList()));
        }
    }

    private static void show(Job job, String trail, Optional<Group> writer, Location end) {
        job.line("");
        job.reply().field("Extract Trail:", trail);
        job.reply().field(writer.filter(group -> group.kind().isPath()).isPresent() ? "Path:" : "Extract:", writer.map(Group::name).orElse("none"));
        job.reply().field("Seqno:", end.sequence());
        job.reply().field("RBA:", end.offset());
    }

    private static void purge(Job job) {
        Trails trails = job.deployment().trails();
        List<String> names = trails.matching(job.command().subject());
        if (names.isEmpty()) {
            job.line("No trails found.");
        }
        names.forEach(name -> job.reply().attempt(() -> job.reply().say(trails.erase(name))));
    }

    private static void addTask(Job job) {
        Command command = job.command();
        String trails = command.list("TRAILS").filter(text -> !text.isEmpty()).orElseThrow(() -> command.lacks("TRAILS"));
        job.deployment().tasks().add(new Tasks.Task(command.subject(), true, command.text("DESC").orElse(""),
                command.duration("EVERY").orElse(Duration.ofMinutes(10)), Pattern.compile("[\\h,]+").splitAsStream(trails).toList(),
                new Trails.Keep(command.duration("KEEP").orElse(Duration.ofHours(1)), command.number("KEEPFILES", 1).orElse(1))));
        job.info("Task " + command.subject() + " added.");
    }

    private static void tasks(Job job) {
        Tasks tasks = job.deployment().tasks();
        NamePattern names = job.pattern();
        List<Tasks.Task> found = names.hasWildcard() ? tasks.all().stream().filter(task -> names.matches(task.name())).toList() : List.of(tasks.get(names.text()));
        if (found.isEmpty()) {
            job.line("No tasks found.");
        }
        found.forEach(task -> job.line(Text.pad(task.name(), 21) + (task.enabled() ? "Purges " : "Is disabled. Would purge ") + Text.list(task.trails())
                + " every " + Units.time(task.every()) + ", and keeps " + Units.time(task.keep().age()) + " and " + Units.count(task.keep().files(), "file") + ". " + task.description()));
    }

    private static void deleteTask(Job job) {
        job.deployment().tasks().delete(job.command().subject());
        job.info("Task " + job.command().subject() + " deleted.");
    }
}
