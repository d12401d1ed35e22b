package io.trailgate.cli.admin;

import io.trailgate.core.Problem;
import io.trailgate.core.settings.Alias;
import io.trailgate.language.ParameterText;
import io.trailgate.language.command.Command;
import java.io.PrintStream;
import java.net.URI;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The deployment and the database login that commands go to. */
final class Session {
    private final PrintStream out;
    private final Person person;
    private final SavedLogins logins;
    private @Nullable Remote server;
    private String deployment = "";
    private Optional<Alias> login = Optional.empty();
    private boolean debug;

    Session(PrintStream out, Person person, SavedLogins logins) {
        this.out = out;
        this.person = person;
        this.logins = logins;
    }

    void connect(Command command) {
        URI url = Remote.address(command.subject());
        String name = command.required("AS");
        SavedLogins.Login who = (command.has("PASSWORD") ? Optional.<SavedLogins.Login>empty() : logins.find(name))
                .orElseGet(() -> new SavedLogins.Login(name, password(command, name)));
        Remote remote = new Remote(url, who, command.confirmed(), this::trace);
        String actual = remote.deploymentName();
        String wanted = command.text("DEPLOYMENT").orElse(actual);
        if (!wanted.equalsIgnoreCase(actual)) {
            throw new Problem(
                            Problem.NOT_FOUND,
                            "The deployment at " + url + " is " + actual + ", not " + wanted + ".",
                            "Check the port, or leave DEPLOYMENT out.")
                    .stop();
        }
        if (!command.has("DEPLOYMENT")) {
            out.println("Using default deployment '" + actual + "'");
        }
        server = remote;
        deployment = actual;
    }

    String password(Command command, String user) {
        return command.text("PASSWORD")
                .or(() -> person.password("Password for " + user + ": "))
                .orElseThrow(() -> command.lacks("PASSWORD, as there is no terminal to ask at"));
    }

    private void trace(String line) {
        if (debug) {
            out.println(ParameterText.withoutSecrets(line));
        }
    }

    void debug(boolean on) {
        debug = on;
    }

    void disconnect() {
        server = null;
        logOut();
    }

    void logOut() {
        login = Optional.empty();
    }

    Remote server() {
        if (server == null) {
            throw new Problem(
                            "NOT_CONNECTED",
                            "The client is not connected to a deployment.",
                            "Run CONNECT http://127.0.0.1:9012 AS admin, with your deployment's address.")
                    .stop();
        }
        return server;
    }

    /** Prints the answer, and tells whether the command worked. */
    boolean send(String line) {
        Document answer = server().command(line, login);
        answer.all("/response/lines").forEach(out::println);
        login = answer.one("/response/login/alias")
                .map(alias -> new Alias(answer.one("/response/login/domain").orElse(Alias.DEFAULT_DOMAIN), alias));
        return answer.one("/response/failed").equals(Optional.of("false"));
    }

    /** As the prompt has it. */
    @Override
    public String toString() {
        return server == null
                ? "not connected"
                : server.url() + " " + deployment
                        + login.map(alias -> " as " + alias.name()).orElse("");
    }
}
