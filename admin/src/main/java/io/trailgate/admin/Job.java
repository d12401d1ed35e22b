package io.trailgate.admin;

import io.trailgate.core.Problem;
import io.trailgate.core.connector.Upkeep;
import io.trailgate.core.settings.Alias;
import io.trailgate.core.settings.NamePattern;
import io.trailgate.deployment.Deployment;
import io.trailgate.deployment.Groups;
import io.trailgate.deployment.home.Group;
import io.trailgate.deployment.home.Home;
import io.trailgate.deployment.home.Message;
import io.trailgate.language.command.Command;
import java.util.List;
import java.util.function.Consumer;
/** One command being run. */
record Job(Deployment deployment, Command command, Reply reply) {
    Home home() { return deployment.home(); }

    Groups groups() { return deployment.groups(); }

    void line(String text) { reply.line(text); }

    void info(String text) { reply.say(Message.info(text)); }

    Alias login() {
        return reply.login().orElseThrow(() -> new Problem("NO_LOGIN", command.syntax().name() + " needs a database.", "Run DBLOGIN USERIDALIAS first.").stop());
    }

    void inDatabase(Consumer<Upkeep> work) {
        try (Upkeep database = deployment.login(login())) {
            work.accept(database);
        }
    }

    Alias alias(String name) { return new Alias(command.text("DOMAIN").orElse(Alias.DEFAULT_DOMAIN), name); }

    /** Of the kinds that its noun means. */
    boolean means(Group.Kind kind) {
        return switch (command.noun()) {
            case "EXTRACT" -> kind.isExtract();
            case "REPLICAT", "DISTPATH", "RECVPATH" -> kind.name().equals(command.noun());
            default -> !kind.isPath();
        };
    }

    private String word() {
        return switch (command.noun()) {
            case "EXTRACT" -> "Extract group";
            case "REPLICAT" -> "Replicat group";
            case "DISTPATH", "RECVPATH" -> "path";
            default -> "group";
        };
    }

    Group group() { return groups().named(word(), this::means, command.subject()); }

    Group extract(String name) { return groups().named("Extract group", Group.Kind::isExtract, name); }

    /** The name or wildcard of its groups. */
    NamePattern pattern() {
        String name = command.text(Command.SUBJECT).orElse("*");
        boolean all = command.noun().endsWith("PATH") && name.equalsIgnoreCase("ALL");
        return new NamePattern(all ? "*" : name, false);
    }

    List<Group> matching() {
        if (!pattern().hasWildcard() || !command.has("TASKS", "ALLPROCESSES")) {
            return groups().matching(word(), this::means, pattern().text());
        }
        boolean onlyLoads = command.requireOneOf("TASKS", "ALLPROCESSES").equals("TASKS");
        return groups().all(kind -> means(kind) && (kind == Group.Kind.LOAD || !onlyLoads)).stream().filter(group -> pattern().matches(group.name())).toList();
    }

    /** One group's failure does not keep the work from the others. */
    void forEachGroup(Consumer<Group> work) {
        List<Group> groups = matching();
        if (groups.isEmpty()) {
            line(command.noun().endsWith("PATH") ? "No paths found." : "No processes found.");
        }
        groups.forEach(group -> reply.attempt(() -> work.accept(group)));
    }
}
