package io.trailgate.server.routes;

import static io.trailgate.admin.Role.USER;

import io.trailgate.deployment.home.Labels;
import io.trailgate.language.Parameter;
import io.trailgate.language.Parameters;
import io.trailgate.server.http.Reply;
import io.trailgate.server.http.Request;
import io.trailgate.server.http.RouteTable;
import java.util.List;

/** {@code parameters}: what {@code INFO PARAM} tells. */
final class ParameterRoutes {
    private ParameterRoutes() {}

    static void addTo(RouteTable table) {
        table.get(
                "parameters",
                USER,
                "Lists the parameters that Trailgate knows.",
                request -> request.names(
                        Parameters.all().stream().map(Parameter::name).toList()));
        table.get(
                "parameters/{name}",
                USER,
                "What a parameter means, and whether it is honoured.",
                ParameterRoutes::describe);
    }

    private static Reply describe(Request request) {
        Parameter parameter = Parameters.find(request.name())
                .orElseThrow(() -> Labels.missing("parameter", request.name(), List.of()));
        return Reply.of(
                "ogg:parameter",
                "name",
                parameter.name(),
                "description",
                parameter.meaning(),
                "places",
                parameter.places().stream().map(Parameter.Place::label).toList(),
                "status",
                parameter.status().label(),
                "remark",
                parameter.remark());
    }
}
