package io.trailgate.server;

import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.trailgate.admin.Caller;
import io.trailgate.admin.Role;
import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import io.trailgate.deployment.Deployment;
import io.trailgate.deployment.home.Message;
import io.trailgate.server.access.Gate;
import io.trailgate.server.http.Json;
import io.trailgate.server.http.Reply;
import io.trailgate.server.http.Request;
import io.trailgate.server.http.Route;
import io.trailgate.server.http.RouteTable;
import java.util.List;

/** Takes a call through the gate to its route, and writes the audit line. */
final class Dispatcher {
    private final Deployment deployment;
    private final Gate gate;

    Dispatcher(Deployment deployment, Gate gate) {
        this.deployment = deployment;
        this.gate = gate;
    }

    void install(JavalinConfig config, RouteTable table) {
        config.http.prefer405over404 = true;
        config.router.treatMultipleSlashesAsSingleSlash = true;
        for (String prefix : RouteTable.PREFIXES) {
            for (Route route : table.all()) {
                String path = route.path().isEmpty() ? prefix : prefix + "/" + route.path();
                config.routes.addHttpHandler(route.method(), path, call -> serve(route, call));
            }
        }
        for (String path : List.of("/", "/services")) {
            config.routes.get(path, call -> {
                gate.admit(call, false);
                Reply.of(
                                "api:versions",
                                "items",
                                List.of(Json.of(
                                        "version",
                                        "v2",
                                        "isLatest",
                                        true,
                                        "lifecycle",
                                        "active",
                                        "catalog",
                                        RouteTable.PREFIXES.get(0) + "/openapi.json")))
                        .send(call);
            });
        }
        config.routes.exception(
                HttpResponseException.class,
                (e, call) -> Unserved.at(call.path())
                        .map(known -> Reply.refusal(404, List.of(known)))
                        .orElseGet(() -> Reply.refusal(List.of(unrouted(e, call))))
                        .send(call));
        config.routes.exception(Exception.class, (e, call) -> refusal(e).send(call));
    }

    private void serve(Route route, Context call) {
        Role role = route.role();
        Caller caller = gate.admit(call, role != null);
        Reply reply;
        try {
            if (role != null) {
                Request.require(caller, role);
            }
            reply = route.action().apply(new Request(call, route, caller));
        } catch (RuntimeException e) {
            reply = refusal(e);
        }
        if (route.audited()) {
            audit(deployment, caller, call, reply.outcome());
        }
        reply.send(call);
    }

    static void audit(Deployment deployment, Caller caller, Context call, String outcome) {
        deployment.announce(Message.info(
                "User " + caller.user() + " from " + Gate.addressOf(call).getHostAddress() + ": "
                        + call.method().name() + " " + call.path() + ": " + outcome));
    }

    private Reply refusal(Exception e) {
        if (e instanceof PathSockets.NotNow later) {
            return Reply.refusal(409, later.problems());
        }
        if (e instanceof ProblemException known) {
            return Reply.refusal(known.problems());
        }
        StackTraceElement[] trace = e.getStackTrace();
        Problem fault = Problem.ofFault(e, "the place: " + (trace.length == 0 ? "unknown" : trace[0]));
        deployment.announce(Message.error(fault));
        return Reply.refusal(List.of(fault));
    }

    private static Problem unrouted(HttpResponseException e, Context call) {
        String remedy = "GET " + RouteTable.PREFIXES.get(0) + "/openapi.json lists all that Trailgate serves.";
        return switch (e.getStatus()) {
            case 404 -> new Problem(Problem.NOT_FOUND, "Trailgate has no resource " + call.path() + ".", remedy);
            case 405 ->
                new Problem(
                        "WRONG_METHOD",
                        call.path() + " takes no " + call.method().name() + ".",
                        remedy);
            default -> new Problem("BAD_BODY", "The call was not understood.", remedy);
        };
    }
}
