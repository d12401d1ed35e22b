package io.trailgate.server.routes;

import io.trailgate.deployment.Deployment;
import io.trailgate.deployment.home.Group;
import io.trailgate.server.access.Identity;
import io.trailgate.server.access.Users;
import io.trailgate.server.http.OpenApi;
import io.trailgate.server.http.Reply;
import io.trailgate.server.http.RouteTable;
import java.util.Optional;
import java.util.function.Consumer;

/** Puts the route table together. */
public final class Api {
    private Api() {}

    /** Revoked hears the name of each user who is deleted or given another password. */
    public static RouteTable routes(
            Deployment deployment, Users users, Optional<Identity> identity, Consumer<String> revoked) {
        RouteTable table = new RouteTable();
        table.get(
                "",
                null,
                "Lists the resources.",
                request -> request.names(table.all().stream()
                        .map(route -> route.path().split("/", -1)[0])
                        .filter(name -> !name.isEmpty())
                        .distinct()
                        .sorted()
                        .toList()));
        table.get("openapi.json", null, "This description.", request -> Reply.document(OpenApi.describe(table)));
        new HealthRoutes(deployment).addTo(table);
        new UserRoutes(users, revoked).addTo(table);
        new CertificateRoutes(deployment.home(), identity).addTo(table);
        new FileRoutes(deployment.home().parameters()).addTo(table);
        ParameterRoutes.addTo(table);
        new CommandRoutes(deployment).addTo(table);
        new ExecuteRoutes(deployment).addTo(table);
        for (Family family : Family.values()) {
            new GroupRoutes(deployment, family).addTo(table);
        }
        new PathRoutes(deployment, Group.Kind.DISTPATH).addTo(table);
        new PathRoutes(deployment, Group.Kind.RECVPATH).addTo(table);
        new CredentialRoutes(deployment).addTo(table);
        new ConnectionRoutes(deployment).addTo(table);
        new ProfileRoutes(deployment.home().profiles()).addTo(table);
        new TrailRoutes(deployment).addTo(table);
        new MetricRoutes(deployment).addTo(table);
        return table;
    }
}
