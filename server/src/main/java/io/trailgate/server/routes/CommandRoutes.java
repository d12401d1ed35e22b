package io.trailgate.server.routes;

import io.trailgate.admin.Answer;
import io.trailgate.admin.Caller;
import io.trailgate.admin.Commands;
import io.trailgate.admin.Role;
import io.trailgate.deployment.Deployment;
import io.trailgate.deployment.GroupInfo;
import io.trailgate.deployment.home.Group;
import io.trailgate.engine.Statistics;
import io.trailgate.server.http.Body;
import io.trailgate.server.http.Json;
import io.trailgate.server.http.Reply;
import io.trailgate.server.http.Request;
import io.trailgate.server.http.RouteTable;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The routes that run an Admin Client command and return its text. */
final class CommandRoutes {
    private static final String SEND_FIELDS = "command arguments isReported";

    private final Deployment deployment;
    private final Commands commands;

    CommandRoutes(Deployment deployment) {
        this.deployment = deployment;
        commands = new Commands(deployment);
    }

    void addTo(RouteTable table) {
        table.command("commands/admin", "Runs an Admin Client command.", "line login", this::admin);
        for (Family family : Family.values()) {
            table.command(
                    family.resource() + "/{name}/command",
                    "Sends a request to the group.",
                    SEND_FIELDS,
                    request -> send(family, request));
        }
    }

    private Reply admin(Request request) {
        Caller caller = request.caller();
        Answer answer = commands.run(
                request.get("line").text(),
                new Caller(caller.user(), caller.role(), request.get("login").map(Body::alias)));
        return Reply.of(
                "trailgate:commandResult",
                "lines",
                answer.lines(),
                "failed",
                !answer.problems().isEmpty(),
                "login",
                answer.login().map(Views::alias));
    }

    private Reply send(Family family, Request request) {
        Group group = family.named(deployment, request.name());
        String command = request.get("command").text().strip().toUpperCase(Locale.ROOT);
        String arguments = request.get("arguments").text("").strip();
        boolean reported = request.get("isReported").flag(false);
        if (reported) {
            request.require(Role.OPERATOR); // enough lines would push the earlier reports out
        }
        if (!command.matches("[A-Z]+")) {
            throw request.get("command").wrong("one word, such as STATUS, and the rest as arguments");
        }
        String subject = family.name() + " " + group.name();
        String line = switch (command) {
            // The arguments of INFO may name the group again.
            case "INFO" ->
                "INFO " + subject + " "
                        + arguments.replaceFirst(
                                "(?i)^" + family.name() + "\\s+" + Pattern.quote(group.name()) + "(?![\\w$])", "");
            case "STATS" -> "STATS " + subject + " " + arguments;
            default -> "SEND " + subject + " " + command + " " + arguments;
        };
        // Taken first, since the command may reset the counts.
        Optional<Object> data = data(group, command, arguments);
        Answer answer = commands.run(line.strip(), request.caller());
        if (!answer.problems().isEmpty()) {
            return Reply.refusal(answer.problems());
        }
        String text = String.join("\n", answer.lines());
        if (reported) {
            deployment.home().report(group).append(text);
        }
        return Reply.of(
                "er:commandResult",
                "reply",
                command.equals("INFO") ? answer.lines() : "OKNODOT\t" + text,
                "replyData",
                data);
    }

    private Optional<Object> data(Group group, String command, String arguments) {
        return switch (command) {
            case "STATS" ->
                Optional.of(Json.of(
                        "$schema", "ogg:stats", "stats", Views.statistics(deployment, group, period(arguments))));
            case "STATUS" ->
                Optional.of(Json.of(
                        "$schema",
                        "ogg:status",
                        "status",
                        status(deployment.groups().info(group))));
            case "GETLAG" ->
                Optional.of(Json.of(
                        "$schema",
                        "ogg:lag",
                        "lastRecordLag",
                        deployment.groups().info(group).lag()));
            default -> Optional.empty();
        };
    }

    private static Object status(GroupInfo info) {
        return Json.of(
                "state",
                Views.status(info),
                "detail",
                info.detail(),
                "readingPosition",
                Views.read(info),
                "extractWritingPosition",
                info.outputs().stream()
                        .map(output -> {
                            Map<String, @Nullable Object> position = Json.of("$schema", "ogg:trailPosition");
                            position.putAll(Views.written(output));
                            return position;
                        })
                        .toList());
    }

    private static Statistics.Period period(String arguments) {
        List<String> words = List.of(arguments.toUpperCase(Locale.ROOT).split("[\\s,]+", -1));
        return Stream.of(Statistics.Period.values())
                .filter(period -> words.contains(period.name()))
                .findFirst()
                .orElse(Statistics.Period.TOTAL);
    }
}
