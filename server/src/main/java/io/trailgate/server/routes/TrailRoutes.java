package io.trailgate.server.routes;

import static io.trailgate.admin.Role.ADMINISTRATOR;
import static io.trailgate.admin.Role.USER;

import io.trailgate.core.Units;
import io.trailgate.deployment.Deployment;
import io.trailgate.deployment.Tasks;
import io.trailgate.deployment.Trails;
import io.trailgate.deployment.home.Group;
import io.trailgate.deployment.home.Message;
import io.trailgate.server.http.Body;
import io.trailgate.server.http.Json;
import io.trailgate.server.http.Reply;
import io.trailgate.server.http.Request;
import io.trailgate.server.http.RouteTable;
import io.trailgate.trail.Trail;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** {@code trails}, their purge, and the {@code tasks} that schedule it. */
final class TrailRoutes {
    static final String PURGE = "name purgeType trails useCheckpoints keep";

    private static final String TASK = "tasks/{name}";
    private static final String TASK_FIELDS = "enabled description schedule command";

    private final Trails trails;
    private final Tasks tasks;

    TrailRoutes(Deployment deployment) {
        trails = deployment.trails();
        tasks = deployment.tasks();
    }

    void addTo(RouteTable table) {
        for (String all : List.of("trails", "exttrails")) {
            table.get(all, USER, "Lists the trails.", request -> request.names(trails.names()));
        }
        table.get("trails/{name}", USER, "A trail.", request -> {
            Trails.TrailInfo trail = trail(request);
            return Reply.of(
                    "ogg:trail",
                    "name",
                    trail.name(),
                    "producer",
                    trail.writer().map(Group::name),
                    "consumers",
                    trail.readers().stream().map(Group::name).toList(),
                    "bytes",
                    trail.bytes(),
                    "csn",
                    trail.end().map(Trail.End::csn),
                    "position",
                    trail.end().map(end -> Views.position(trail.name(), end.location())));
        });
        table.get(
                "trails/{name}/sequences",
                USER,
                "Lists a trail's files.",
                request -> request.names(
                        trail(request).sequences().stream().map(String::valueOf).toList()));
        table.get(
                "tasks",
                USER,
                "Lists the tasks.",
                request ->
                        request.names(tasks.all().stream().map(Tasks.Task::name).toList()));
        table.get(TASK, USER, "A task.", request -> describe(tasks.get(request.name())));
        table.post(TASK, ADMINISTRATOR, "Schedules a purge.", TASK_FIELDS, request -> {
            tasks.add(task(request, Optional.empty()));
            return Reply.created("Task " + request.name() + " added.");
        });
        table.patch(TASK, ADMINISTRATOR, "Changes a task.", TASK_FIELDS, request -> {
            tasks.put(task(request, Optional.of(tasks.get(request.name()))));
            return Reply.done("Task " + request.name() + " changed.");
        });
        table.delete(TASK, ADMINISTRATOR, "Deletes a task.", request -> {
            tasks.delete(request.name());
            return Reply.done("Task " + request.name() + " deleted.");
        });
    }

    private Trails.TrailInfo trail(Request request) {
        return trails.info(trails.matching(Values.trail(request.query("path"), request.name()))
                .get(0));
    }

    /** Files that a group still needs stay, whatever the command says. */
    Reply purge(Body command) {
        List<String> names = names(command).stream()
                .flatMap(name -> trails.matching(name).stream())
                .distinct()
                .toList();
        Trails.Keep keep = keep(command);
        boolean all = !command.get("useCheckpoints").flag(true) && keep.equals(new Trails.Keep(Duration.ZERO, 0));
        return Reply.done(names.stream()
                .map(name -> all
                        ? trails.erase(name)
                        : Message.info("Purged " + Units.count(trails.purge(name, atLeastOneFile(keep)), "file")
                                + " of trail " + name + "."))
                .toList());
    }

    private static List<String> names(Body command) {
        command.only(PURGE).get("name").word("purge");
        command.get("purgeType").word("trails");
        if (command.get("trails").items().isEmpty()) {
            throw command.get("trails").wrong("at least one trail");
        }
        return command.get("trails").items().stream()
                .map(trail -> trail.only("name path").get("path").text("").isEmpty()
                        ? trail.get("name").text()
                        : Values.trail(trail))
                .toList();
    }

    private static Trails.Keep keep(Body command) {
        Duration age = Duration.ZERO;
        int files = 0;
        for (Body rule : command.get("keep").items()) {
            rule.only("type units value").get("type").word("min");
            if (rule.get("units").text().equalsIgnoreCase("files")) {
                files = Math.max(files, rule.get("value").count(0));
            } else if (Values.time(rule).compareTo(age) > 0) {
                age = Values.time(rule);
            }
        }
        return new Trails.Keep(age, files);
    }

    private static Trails.Keep atLeastOneFile(Trails.Keep keep) {
        return new Trails.Keep(keep.age(), Math.max(1, keep.files()));
    }

    private static Tasks.Task task(Request request, Optional<Tasks.Task> old) {
        Body command = request.get("command");
        command.refuseIf(
                !command.get("name").text("purge").equalsIgnoreCase("purge"),
                "A task only purges trails. Call commands/execute from your own scheduler.");
        Body every = request.get("schedule").only("every").get("every").only("units value");
        Optional<Tasks.Task> sameCommand = old.filter(task -> !command.isGiven());
        return new Tasks.Task(
                request.name(),
                request.get("enabled").flag(old.map(Tasks.Task::enabled).orElse(true)),
                request.get("description").text(old.map(Tasks.Task::description).orElse("")),
                old.filter(task -> !every.isGiven()).map(Tasks.Task::every).orElseGet(() -> Values.time(every)),
                sameCommand.map(Tasks.Task::trails).orElseGet(() -> names(command)),
                sameCommand.map(Tasks.Task::keep).orElseGet(() -> atLeastOneFile(keep(command))));
    }

    private static Reply describe(Tasks.Task task) {
        return Reply.of(
                "ogg:task",
                "enabled",
                task.enabled(),
                "description",
                task.description(),
                "schedule",
                Json.of("every", Json.of("units", "seconds", "value", task.every())),
                "command",
                Json.of(
                        "name",
                        "purge",
                        "purgeType",
                        "trails",
                        "useCheckpoints",
                        true,
                        "trails",
                        task.trails().stream()
                                .map(trail -> Json.of("name", trail))
                                .toList(),
                        "keep",
                        List.of(
                                Json.of(
                                        "type",
                                        "min",
                                        "units",
                                        "files",
                                        "value",
                                        task.keep().files()),
                                Json.of(
                                        "type",
                                        "min",
                                        "units",
                                        "seconds",
                                        "value",
                                        task.keep().age()))));
    }
}
