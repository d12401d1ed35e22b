package io.trailgate.server.routes;

import static io.trailgate.admin.Role.SECURITY;
import static io.trailgate.admin.Role.USER;

import io.trailgate.admin.Role;
import io.trailgate.core.Problem;
import io.trailgate.deployment.home.Labels;
import io.trailgate.server.access.Users;
import io.trailgate.server.http.Body;
import io.trailgate.server.http.Reply;
import io.trailgate.server.http.Request;
import io.trailgate.server.http.Route;
import io.trailgate.server.http.RouteTable;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** {@code authorizations}: the users, by role. */
final class UserRoutes {
    private static final String USER_PATH = "authorizations/{role}/{name}";
    private static final String FIELDS = "credential info type";

    private final Users users;
    private final Consumer<String> revoked;

    UserRoutes(Users users, Consumer<String> revoked) {
        this.users = users;
        this.revoked = revoked;
    }

    void addTo(RouteTable table) {
        table.get(
                "authorizations",
                USER,
                "Lists the roles.",
                request ->
                        request.names(Stream.of(Role.values()).map(Route::spell).toList()));
        table.get(
                "currentuser",
                USER,
                "The caller's name and role.",
                request -> Reply.of(
                        "ogg:currentUser",
                        "username",
                        request.caller().user(),
                        "role",
                        Route.spell(request.caller().role())));
        table.get("authorizations/{role}", SECURITY, "Lists a role's users.", request -> {
            Role role = role(request);
            return request.names(users.all().stream()
                    .filter(user -> user.role() == role)
                    .map(Users.User::name)
                    .toList());
        });
        table.get(
                USER_PATH,
                SECURITY,
                "A user.",
                request -> Reply.of(
                        "ogg:authorization",
                        "username",
                        user(request).name(),
                        "info",
                        user(request).info(),
                        "type",
                        "Basic"));
        table.post(USER_PATH, SECURITY, "Adds a user.", FIELDS, this::add);
        table.patch(USER_PATH, SECURITY, "Changes a user's password or description.", FIELDS, this::change);
        table.delete(USER_PATH, SECURITY, "Deletes a user.", this::delete);
    }

    private Reply add(Request request) {
        request.get("type").choice("Basic");
        users.add(
                request.name(),
                role(request),
                request.get("info").text(""),
                request.get("credential").text());
        return Reply.created("User " + request.name() + " added.");
    }

    private Reply change(Request request) {
        request.get("type").choice("Basic");
        String name = user(request).name();
        users.change(
                name,
                request.get("info").map(Body::text),
                request.get("credential").map(Body::text));
        if (request.get("credential").isGiven()) {
            revoked.accept(name);
        }
        return Reply.done("User " + name + " changed.");
    }

    private Reply delete(Request request) {
        String name = user(request).name();
        users.delete(name);
        revoked.accept(name);
        return Reply.done("User " + name + " deleted.");
    }

    private static Role role(Request request) {
        String given = request.part("role");
        return Stream.of(Role.values())
                .filter(role -> role.name().equalsIgnoreCase(given))
                .findFirst()
                .orElseThrow(() -> new Problem(
                                Problem.NOT_FOUND,
                                "There is no role " + given + ".",
                                "Use User, Operator, Administrator or Security.")
                        .stop());
    }

    private Users.User user(Request request) {
        Role role = role(request);
        return users.find(request.name())
                .filter(user -> user.role() == role)
                .orElseThrow(() -> Labels.missing(Route.spell(role) + " user", request.name(), List.of()));
    }
}
