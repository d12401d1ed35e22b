package io.trailgate.server.http;

import io.javalin.http.HandlerType;
import io.trailgate.admin.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** All routes. The server, the OpenAPI description and the test of the roles are made from it. */
public final class RouteTable {
    /** GoldenGate's reverse proxy puts a deployment, a service or both before the version. Here all lead to the same. */
    public static final List<String> PREFIXES =
            List.of("/services/v2", "/services/{first}/v2", "/services/{first}/{second}/v2");

    private final List<Route> routes = new ArrayList<>();

    /** Of two that match a call, the earlier counts. */
    public List<Route> all() {
        return List.copyOf(routes);
    }

    public void get(String path, @Nullable Role role, String summary, Function<Request, Reply> action) {
        routes.add(new Route(HandlerType.GET, path, role, summary, "", false, action));
    }

    public void post(String path, Role role, String summary, String fields, Function<Request, Reply> action) {
        routes.add(new Route(HandlerType.POST, path, role, summary, fields, true, action));
    }

    /** A POST that runs an Admin Client command, which checks the role that it needs and writes its own audit line. */
    public void command(String path, String summary, String fields, Function<Request, Reply> action) {
        routes.add(new Route(HandlerType.POST, path, Role.USER, summary, fields, false, action));
    }

    public void put(String path, Role role, String summary, String fields, Function<Request, Reply> action) {
        routes.add(new Route(HandlerType.PUT, path, role, summary, fields, true, action));
    }

    public void patch(String path, Role role, String summary, String fields, Function<Request, Reply> action) {
        routes.add(new Route(HandlerType.PATCH, path, role, summary, fields, true, action));
    }

    public void delete(String path, Role role, String summary, Function<Request, Reply> action) {
        delete(path, role, summary, "", action);
    }

    public void delete(String path, Role role, String summary, String fields, Function<Request, Reply> action) {
        routes.add(new Route(HandlerType.DELETE, path, role, summary, fields, true, action));
    }
}
