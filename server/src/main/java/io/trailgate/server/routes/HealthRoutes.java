package io.trailgate.server.routes;

import static io.trailgate.admin.Role.USER;

import io.trailgate.deployment.Deployment;
import io.trailgate.deployment.GroupInfo;
import io.trailgate.deployment.home.Group;
import io.trailgate.deployment.home.Labels;
import io.trailgate.deployment.home.Message;
import io.trailgate.deployment.work.State;
import io.trailgate.server.http.Json;
import io.trailgate.server.http.Reply;
import io.trailgate.server.http.Request;
import io.trailgate.server.http.RouteTable;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The deployment, its services and its message log. One process plays all of GoldenGate's services. */
final class HealthRoutes {
    private static final List<String> SERVICES = List.of("adminsrvr", "distsrvr", "recvsrvr", "pmsrvr");
    private static final int MOST_MESSAGES = 1000;

    private final Deployment deployment;

    HealthRoutes(Deployment deployment) {
        this.deployment = deployment;
    }

    void addTo(RouteTable table) {
        table.get(
                "config/health/check",
                null,
                "Whether no critical group has abended.",
                request -> Reply.of("ogg:healthCheck", "healthy", healthy()));
        table.get("config/health", USER, "The deployment's name and its critical groups.", request -> health());
        table.get(
                "config/summary",
                USER,
                "The deployment's name and version.",
                request -> Reply.of(
                        "ogg:configSummary",
                        "deploymentName",
                        deployment.name(),
                        "product",
                        "Trailgate",
                        "version",
                        Optional.ofNullable(HealthRoutes.class.getPackage().getImplementationVersion())));
        table.get(
                "deployments",
                USER,
                "Lists the one deployment.",
                request -> Reply.collection(List.of(request.item(deployment.name(), "status", "running"))));
        table.get(
                "deployments/{deployment}",
                USER,
                "The deployment.",
                request -> Reply.of("ogg:deployment", "enabled", true, "status", "running"));
        table.get("deployments/{deployment}/services", USER, "Lists its services.", request -> request.names(SERVICES));
        table.get(
                "deployments/{deployment}/services/{name}", USER, "A service. All have the same port.", this::service);
        table.get(
                "installation/services",
                USER,
                "All services, with their port.",
                request -> Reply.of(
                        "ogg:installationServices",
                        "services",
                        SERVICES.stream()
                                .map(name -> Json.of(
                                        "deploymentName",
                                        deployment.name(),
                                        "serviceName",
                                        name,
                                        "port",
                                        request.port(),
                                        "status",
                                        "running"))
                                .toList()));
        table.get("messages", USER, "The latest messages.", request -> messages(message -> true));
        table.get("logs", USER, "Lists the logs.", request -> request.names(List.of("default", "events")));
        table.get(
                "logs/events",
                USER,
                "The latest warnings and errors.",
                request -> messages(message -> message.severity() != Message.Severity.INFO));
        table.get(
                "logs/default",
                USER,
                "The message log as text.",
                request -> Reply.lines("ogg:log", deployment.home().messages().lines(0)));
    }

    private List<GroupInfo> critical() {
        return deployment.groups().all(kind -> true).stream()
                .filter(group -> group.get(Group.CRITICAL))
                .map(deployment.groups()::info)
                .toList();
    }

    private boolean healthy() {
        return critical().stream().noneMatch(info -> info.state() == State.ABENDED);
    }

    private Reply health() {
        return Reply.of(
                "ogg:health",
                "deploymentName",
                deployment.name(),
                "serviceName",
                SERVICES.get(0),
                "started",
                deployment.started(),
                "healthy",
                healthy(),
                "criticalResources",
                critical().stream()
                        .map(info -> Json.of(
                                "deploymentName",
                                deployment.name(),
                                "name",
                                info.group().name(),
                                "type",
                                Views.type(info.group()),
                                "status",
                                Views.status(info),
                                "healthy",
                                info.state() != State.ABENDED))
                        .toList());
    }

    private Reply service(Request request) {
        if (!SERVICES.contains(request.name())) {
            throw Labels.missing("service", request.name(), SERVICES);
        }
        return Reply.of(
                "ogg:service",
                "enabled",
                true,
                "status",
                "running",
                "config",
                Json.of("network", Json.of("serviceListeningPort", request.port())));
    }

    private Reply messages(Predicate<Message> wanted) {
        List<Message> all = deployment.home().messages().lines(0).stream()
                .flatMap(line -> Message.parse(line).stream())
                .filter(wanted)
                .toList();
        return Reply.collection(all.stream()
                .skip(Math.max(0, all.size() - MOST_MESSAGES))
                .map(Reply::describe)
                .toList());
    }
}
