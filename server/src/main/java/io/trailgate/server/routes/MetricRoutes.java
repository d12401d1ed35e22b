package io.trailgate.server.routes;

import static io.trailgate.admin.Role.USER;

import io.trailgate.core.connector.Upkeep;
import io.trailgate.deployment.Deployment;
import io.trailgate.deployment.GroupInfo;
import io.trailgate.deployment.home.Bookmark;
import io.trailgate.deployment.home.Group;
import io.trailgate.deployment.home.Message;
import io.trailgate.deployment.work.State;
import io.trailgate.engine.Statistics;
import io.trailgate.server.http.Json;
import io.trailgate.server.http.Reply;
import io.trailgate.server.http.RouteTable;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** {@code mpoints}: the figures of GoldenGate's Performance Metrics Service that Trailgate has. */
final class MetricRoutes {
    private final Deployment deployment;

    MetricRoutes(Deployment deployment) {
        this.deployment = deployment;
    }

    void addTo(RouteTable table) {
        table.get(
                "mpoints/processes",
                USER,
                "All Extracts and Replicats.",
                request -> Reply.of(
                        "mpoints:processes",
                        "processes",
                        deployment.groups().all(kind -> !kind.isPath()).stream()
                                .map(deployment.groups()::info)
                                .map(MetricRoutes::process)
                                .toList()));
        point(table, "process", "A group's state.", MetricRoutes::process);
        point(
                table,
                "positionEr",
                "A group's position and lag.",
                info -> Json.of(
                        "endOfFile",
                        info.state() == State.RUNNING && deployment.requests().atEnd(info.group()),
                        "lastOperationLagMs",
                        info.lag().toMillis(),
                        "lastOperationTs",
                        Views.time(info),
                        "lastCheckpointTs",
                        info.checkpoint().map(Bookmark::madeAt),
                        "inputCheckpoint",
                        Views.read(info),
                        "outputCheckpoint",
                        info.outputs().stream().map(Views::written).toList()));
        point(table, "trailInput", "Where a group reads.", Views::read);
        point(
                table,
                "trailOutput",
                "Where a group writes.",
                info -> info.outputs().stream().map(Views::written).toList());
        point(
                table,
                "heartbeat",
                "The lag of a Replicat's latest heartbeat.",
                info -> Json.of("lagMs", info.heartbeatLag().map(Duration::toMillis)));
        for (String family : List.of("Extract", "Replicat")) {
            point(table, "statistics" + family, "A group's counts in its latest run.", this::totals);
            point(
                    table,
                    "statisticsTable" + family,
                    "The same for each table.",
                    info -> Views.statistics(deployment, info.group(), Statistics.Period.TOTAL));
        }
        table.get(
                "mpoints/{name}/currentInflightTransactions",
                USER,
                "The transactions that are open on an Extract's source.",
                request -> {
                    Group extract = Family.EXTRACT.named(deployment, request.name());
                    List<Upkeep.OpenTransaction> open =
                            deployment.extracts().sourceState(extract).open();
                    return open.isEmpty()
                            ? Reply.done(List.of(Message.info("OGG-25166", "No transaction is open.")))
                            : Reply.of(
                                    "mpoints:currentInflightTransactions",
                                    "currentInflightTransactions",
                                    open.stream()
                                            .map(each -> Json.of(
                                                    "xid",
                                                    each.xid(),
                                                    "extract",
                                                    extract.name(),
                                                    "startTime",
                                                    each.began(),
                                                    "status",
                                                    each.prepared() ? "Prepared" : "Running"))
                                            .toList());
                });
    }

    private void point(RouteTable table, String name, String summary, Function<GroupInfo, Object> view) {
        table.get(
                "mpoints/{name}/" + name,
                USER,
                summary,
                request -> Reply.of(
                        "mpoints:" + name,
                        name,
                        view.apply(deployment
                                .groups()
                                .info(deployment.groups().named("Group", kind -> !kind.isPath(), request.name())))));
    }

    private static Object process(GroupInfo info) {
        return Json.of(
                "processName",
                info.group().name(),
                "processType",
                Views.type(info.group()),
                "processState",
                Views.status(info),
                "processId",
                Views.processId(info),
                "startTime",
                Views.lastStarted(info));
    }

    private Object totals(GroupInfo info) {
        List<Statistics.Counts> tables = deployment
                .groups()
                .latestRun(info.group())
                .map(run -> run.meter().statistics().over(Statistics.Period.TOTAL))
                .orElse(List.of());
        Map<String, Long> totals = new LinkedHashMap<>();
        for (Statistics.Kind kind : Statistics.Kind.values()) {
            totals.put(
                    kind.name().toLowerCase(Locale.ROOT) + "s",
                    tables.stream().mapToLong(counts -> counts.of(kind)).sum());
        }
        return totals;
    }
}
