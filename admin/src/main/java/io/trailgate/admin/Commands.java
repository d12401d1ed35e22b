package io.trailgate.admin;

import static java.util.Objects.requireNonNull;

import io.trailgate.core.Problem;
import io.trailgate.deployment.Deployment;
import io.trailgate.deployment.home.Message;
import io.trailgate.language.Parameter;
import io.trailgate.language.command.Command;
import io.trailgate.language.command.Help;
import io.trailgate.language.command.Lines;
import io.trailgate.language.command.Syntax;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs Admin Client commands. It checks the caller's role, and writes the audit line of each change. */
public final class Commands {
    /** By the command's name in the table. */
    static final Map<String, Consumer<Job>> HANDLERS = Stream.of(
                    CredentialCommands.ALL,
                    ViewCommands.ALL,
                    DatabaseCommands.ALL,
                    CheckpointCommands.ALL,
                    HeartbeatCommands.ALL,
                    DefinitionCommands.ALL,
                    ControlCommands.ALL,
                    InfoCommands.ALL,
                    SendCommands.ALL,
                    TrailCommands.ALL,
                    PathCommands.ALL,
                    DeploymentCommands.ALL)
            .flatMap(some -> some.entrySet().stream())
            .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));

    private final Deployment deployment;

    public Commands(Deployment deployment) {
        this.deployment = deployment;
    }

    /** Never throws for what a user can cause. */
    public Answer run(String line, Caller caller) {
        // After a DBLOGIN that fails, a script must not go on in the database of the one before.
        boolean logsIn = Lines.verb(Lines.clean(line)).equals(Optional.of("DBLOGIN"));
        Reply reply = new Reply(logsIn ? Optional.empty() : caller.login());
        reply.attempt(() -> {
            if (!Lines.clean(line).isEmpty()) {
                run(Command.parse(line), line, caller, reply);
            }
        });
        return reply.answer();
    }

    private static Role roleFor(Command command) {
        if (PathCommands.movesAnEnd(command)) {
            return Role.ADMINISTRATOR;
        }
        Role least = Role.valueOf(command.syntax().role());
        return command.changes() && least == Role.USER ? Role.OPERATOR : least;
    }

    private void run(Command command, String line, Caller caller, Reply reply) {
        Syntax syntax = command.syntax();
        if (syntax.name().equals("HELP")) {
            Help.on(command.text(Command.SUBJECT).orElse("")).forEach(reply::line);
            return;
        }
        if (syntax.role().equals(Syntax.CLIENT)) {
            throw Command.bad(syntax.name() + " runs in the client.", "Give it to 'trailgate admin'.");
        }
        Role needed = roleFor(command);
        boolean allowed = caller.role().includes(needed);
        if (command.changes()) {
            deployment.announce(Message.info("User " + caller.user() + (allowed ? " runs: " : " may not run: ")
                    + Lines.withoutSecrets(Lines.clean(line))));
        }
        if (!allowed) {
            throw new Problem(
                            "FORBIDDEN",
                            "This command needs the role " + needed + ", and " + caller.user() + " has " + caller.role()
                                    + ".",
                            "Connect as a user who has that role.")
                    .stop();
        }
        command.notices().forEach(notice -> reply.say(Message.info(notice)));
        if (syntax.status() == Parameter.Status.HONOURED) {
            requireNonNull(HANDLERS.get(syntax.name())).accept(new Job(deployment, command, reply));
        }
    }
}
