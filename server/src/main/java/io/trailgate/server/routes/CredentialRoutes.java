package io.trailgate.server.routes;

import static io.trailgate.admin.Role.ADMINISTRATOR;
import static io.trailgate.admin.Role.USER;

import io.trailgate.core.settings.Alias;
import io.trailgate.deployment.Deployment;
import io.trailgate.deployment.home.Credential;
import io.trailgate.deployment.home.Credentials;
import io.trailgate.deployment.home.MasterKeys;
import io.trailgate.deployment.home.Message;
import io.trailgate.server.http.Reply;
import io.trailgate.server.http.Request;
import io.trailgate.server.http.RouteTable;
import java.util.List;

/** {@code credentials} and {@code masterkey}. No answer holds a secret. */
final class CredentialRoutes {
    private static final String ONE = "credentials/{domain}/{name}";
    private static final String FIELDS = "userid password";

    private final Deployment deployment;
    private final Credentials store;
    private final MasterKeys keys;

    CredentialRoutes(Deployment deployment) {
        this.deployment = deployment;
        store = deployment.home().credentials();
        keys = deployment.home().masterKeys();
    }

    void addTo(RouteTable table) {
        table.get(
                "credentials",
                USER,
                "Lists the domains.",
                request -> request.names(store.all().keySet().stream()
                        .map(Alias::domain)
                        .distinct()
                        .toList()));
        table.get(
                "credentials/{domain}",
                USER,
                "Lists a domain's aliases.",
                request -> request.names(store.all().keySet().stream()
                        .filter(alias -> alias.domain().equals(request.part("domain")))
                        .map(Alias::name)
                        .toList()));
        table.get(
                ONE,
                USER,
                "A credential's user id.",
                request -> Reply.of(
                        "ogg:credentials", "userid", store.get(alias(request)).toString()));
        table.post(ONE, ADMINISTRATOR, "Adds a credential.", FIELDS, request -> {
            store.add(alias(request), credential(request));
            return Reply.created(altered());
        });
        table.put(ONE, ADMINISTRATOR, "Adds or replaces a credential.", FIELDS, request -> {
            store.put(alias(request), credential(request));
            return Reply.done(altered());
        });
        table.delete(ONE, ADMINISTRATOR, "Deletes a credential.", request -> {
            store.delete(alias(request));
            return Reply.done(altered());
        });
        table.get(ONE + "/valid", USER, "Logs in to the database, and refuses if that fails.", request -> {
            deployment.login(alias(request)).close();
            return Reply.of("ogg:credentialsValidation", "valid", true);
        });
        table.get(
                "masterkey",
                USER,
                "Lists the master keys' versions.",
                request -> Reply.collection(keys.versions().stream()
                        .map(version -> request.item(
                                Integer.toString(version.id()),
                                "created",
                                version.created(),
                                "status",
                                version.current() ? "current" : "available"))
                        .toList()));
        table.post(
                "masterkey",
                ADMINISTRATOR,
                "Makes a master key, and makes it the current one.",
                "",
                request -> Reply.created(
                        List.of(Message.info("OGG-06142", "Created version " + keys.renew() + " of the master key."))));
    }

    private static Alias alias(Request request) {
        return new Alias(request.part("domain"), request.name());
    }

    private static Credential credential(Request request) {
        return new Credential(
                request.get("userid").text().strip(), request.get("password").text(""));
    }

    private static List<Message> altered() {
        return List.of(Message.info("OGG-15114", "Credential store altered."));
    }
}
