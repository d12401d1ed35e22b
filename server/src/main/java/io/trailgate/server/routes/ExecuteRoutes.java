package io.trailgate.server.routes;

import static io.trailgate.admin.Role.ADMINISTRATOR;
import static io.trailgate.admin.Role.OPERATOR;
import static io.trailgate.admin.Role.USER;

import io.trailgate.core.Csn;
import io.trailgate.core.ProblemException;
import io.trailgate.core.TableName;
import io.trailgate.core.connector.Upkeep;
import io.trailgate.core.settings.TablePattern;
import io.trailgate.deployment.Deployment;
import io.trailgate.deployment.Groups;
import io.trailgate.deployment.home.Begin;
import io.trailgate.deployment.home.Group;
import io.trailgate.deployment.home.Message;
import io.trailgate.server.http.Body;
import io.trailgate.server.http.Json;
import io.trailgate.server.http.Reply;
import io.trailgate.server.http.Request;
import io.trailgate.server.http.RouteTable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code commands/execute}. */
final class ExecuteRoutes {
    private static final String START = "name processName processType at after skipTransaction filterDuplicates";
    private static final String STOP = "name processName processType force";
    private static final String REPORT = "name reportType thresholds specification credentials";

    private final Deployment deployment;
    private final Groups groups;

    ExecuteRoutes(Deployment deployment) {
        this.deployment = deployment;
        groups = deployment.groups();
    }

    void addTo(RouteTable table) {
        String fields = Stream.of(
                        String.join(" ", START, STOP, REPORT, TrailRoutes.PURGE).split(" ", -1))
                .distinct()
                .collect(Collectors.joining(" "));
        table.post(
                "commands/execute",
                USER,
                "Reports. For Operator: start, stop and kill. For Administrator: purge.",
                fields,
                this::execute);
    }

    private Reply execute(Request request) {
        String name = request.get("name").word("start", "stop", "kill", "report", "purge");
        request.require(name.equals("report") ? USER : name.equals("purge") ? ADMINISTRATOR : OPERATOR);
        Body body = request.body();
        return switch (name) {
            case "start" -> start(body.only(START));
            case "report" -> report(body.only(REPORT));
            case "purge" -> new TrailRoutes(deployment).purge(body);
            default -> each(body.only(STOP), groups::stop);
        };
    }

    /** One group's failure does not keep the others of a wildcard from their turn. */
    private Reply each(Body body, Function<Group, List<Message>> operation) {
        String type = body.get("processType").choice("ER", "extract", "replicat");
        Predicate<Group.Kind> kinds = kind -> type.equals("ER")
                ? !kind.isPath()
                : Family.valueOf(type.toUpperCase(Locale.ROOT)).holds(kind);
        List<Message> messages = new ArrayList<>();
        int status = 200;
        for (Group group :
                groups.matching("Group", kinds, body.get("processName").text())) {
            try {
                messages.addAll(operation.apply(group));
                deployment.announce(
                        Message.info("The command was " + body.get("name").text() + ", for " + group + "."));
            } catch (ProblemException e) {
                e.problems().forEach(problem -> messages.add(Message.error(problem)));
                status = 400;
            }
        }
        return new Reply(status, messages, null);
    }

    private Reply start(Body body) {
        Optional<Csn> after = body.get("after")
                .map(Values::csn)
                .or(() -> body.get("at").map(at -> Values.csn(at).previous()));
        boolean skip = body.get("skipTransaction").flag(false);
        boolean repeat = !body.get("filterDuplicates").flag(true);
        if (Stream.of(body.get("at").isGiven(), body.get("after").isGiven(), skip)
                        .filter(given -> given)
                        .count()
                > 1) {
            throw body.wrong("at most one of at, after and skipTransaction");
        }
        return each(body, group -> {
            boolean replicat = group.kind() == Group.Kind.REPLICAT;
            body.get("skipTransaction").refuseIf(skip && !replicat, "Only a Replicat skips a transaction.");
            body.get("filterDuplicates").refuseIf(repeat && !replicat, "Only a Replicat repeats transactions.");
            List<Message> messages = new ArrayList<>();
            if (after.isPresent()) {
                Begin begin = new Begin.After(after.get());
                messages.addAll(
                        replicat
                                ? deployment.replicats().position(group, begin, repeat)
                                : deployment.extracts().position(group, begin));
            } else if (skip) {
                messages.addAll(deployment.replicats().skipTransaction(group));
            } else if (repeat) {
                deployment.replicats().repeat(group);
            }
            messages.addAll(groups.start(deployment.home().groups().current(group)));
            return messages;
        });
    }

    private Reply report(Body body) {
        if (body.get("reportType").word("lag", "checkpointTables").equals("lag")) {
            return lag(body.get("thresholds"));
        }
        List<TablePattern> wanted =
                body.get("specification").map(Values::tables).orElse(List.of(TablePattern.ALL));
        try (Upkeep database = deployment.login(body.get("credentials").alias())) {
            return Reply.of(
                    "ogg:commandResult",
                    "tables",
                    database.checkpointTables().keySet().stream()
                            .filter(table -> wanted.stream().anyMatch(pattern -> pattern.matches(table)))
                            .map(TableName::toString)
                            .toList());
        }
    }

    private Reply lag(Body thresholds) {
        Map<String, Duration> limits = new TreeMap<>();
        thresholds
                .items()
                .forEach(each -> limits.put(
                        each.only("type units value").get("type").word("critical", "info"), Values.time(each)));
        return Reply.of(
                "ogg:commandResult",
                "processes",
                groups.all(kind -> !kind.isPath()).stream()
                        .map(groups::info)
                        .map(info -> Json.of(
                                "name",
                                info.group().name(),
                                "type",
                                Views.type(info.group()),
                                "status",
                                Views.status(info),
                                "lag",
                                info.lag(),
                                "threshold",
                                limits.entrySet().stream()
                                        .filter(limit -> info.lag().compareTo(limit.getValue()) > 0)
                                        .map(Map.Entry::getKey)
                                        .findFirst()))
                        .toList());
    }
}
