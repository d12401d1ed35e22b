package io.trailgate.admin;

import io.trailgate.core.TableName;
import io.trailgate.core.settings.NamePattern;
import io.trailgate.deployment.Extracts;
import io.trailgate.deployment.home.Begin;
import io.trailgate.deployment.home.Group;
import io.trailgate.deployment.home.Management;
import io.trailgate.deployment.home.Profiles;
import io.trailgate.language.command.Command;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
/** Adds and alters Extracts, Replicats and profiles. */
final class DefinitionCommands {
    static final Map<String, Consumer<Job>> ALL = Map.of(
            "ADD EXTRACT", DefinitionCommands::addExtract,
            "ALTER EXTRACT", DefinitionCommands::alter,
            "ADD REPLICAT", DefinitionCommands::addReplicat,
            "ALTER REPLICAT", DefinitionCommands::alter,
            "ADD PROFILE", DefinitionCommands::addProfile,
            "INFO PROFILE", DefinitionCommands::profiles,
            "DELETE PROFILE", DefinitionCommands::deleteProfile);

    private DefinitionCommands() {}

    private static void addExtract(Job job) {
        Command command = job.command();
        Extracts extracts = job.deployment().extracts();
        String source = command.requireOneOf("TRANLOG", "SOURCEISTABLE", "EXTTRAILSOURCE");
        command.onlyWith(source.equals("TRANLOG"), "TRANLOG", "INTEGRATED");
        command.onlyWith(!source.equals("SOURCEISTABLE"), "TRANLOG or EXTTRAILSOURCE", Clauses.POSITIONS);
        Optional<Begin> begin = Clauses.begin(command);
        Clauses.withSettings(job, () -> switch (source) {
            case "TRANLOG" -> extracts.addCapture(command.subject(), begin.orElseThrow(() -> command.lacks("a start, such as BEGIN NOW")));
            case "SOURCEISTABLE" -> extracts.addLoad(command.subject());
            default -> extracts.addPump(command.subject(), command.required(source), begin.orElse(null));
        });
        job.info(command.has("INTEGRATED") ? "Integrated Extract added." : "Extract added.");
    }

    private static void addReplicat(Job job) {
        Command command = job.command();
        String trail = command.required("EXTTRAIL");
        Optional<TableName> table = Clauses.table(job, "CHECKPOINTTABLE");
        Begin begin = Clauses.begin(command).orElse(null);
        if (table.isPresent() && job.reply().login().isPresent()) {
            job.inDatabase(database -> CheckpointCommands.keys(database, table.get()));
        }
        Clauses.withSettings(job, () -> job.deployment().replicats().add(command.subject(), trail, table.orElse(null), begin));
        job.info("Replicat added.");
    }

    private static void alter(Job job) {
        Command command = job.command();
        Group group = job.group();
        Optional<Begin> begin = Clauses.begin(command);
        command.onlyWith(group.kind() == Group.Kind.EXTRACT, "an Extract that captures", "INTEGRATED", "TRANLOG", "ETROLLOVER");
        Clauses.withSettings(job, () -> {
            begin.ifPresent(position -> job.reply().say(ControlCommands.position(job, group, position, false)));
            return command.has("ETROLLOVER") ? job.groups().alter(group, now -> now.with(Group.ROLL_OVER, true)) : group;
        });
        if (begin.isEmpty()) {
            job.info(group + " altered." + (command.has("ETROLLOVER") ? " Its next start begins a new trail file." : ""));
        }
    }

    private static void addProfile(Job job) {
        job.home().profiles().add(job.command().subject(), Clauses.management(job.command(), Management.NONE));
        job.info("Profile " + job.command().subject() + " added.");
    }

    private static void profiles(Job job) {
        Profiles profiles = job.home().profiles();
        NamePattern names = job.pattern();
        for (String name : names.hasWildcard() ? profiles.all().keySet().stream().filter(names::matches).toList() : List.of(names.text())) {
            job.line(Text.pad(name, 21) + spell(profiles.get(name)));
        }
    }

    /** As the clauses that would set it. */
    static String spell(Management rules) {
        return "AUTOSTART " + Text.yesOrNo(rules.autoStart()) + " DELAY " + rules.startDelay().toSeconds()
                + " AUTORESTART " + Text.yesOrNo(rules.autoRestart()) + " RETRIES " + rules.retries()
                + " WAITSECONDS " + rules.restartDelay().toSeconds() + " RESETSECONDS " + rules.window().toSeconds()
                + " DISABLEONFAILURE " + Text.yesOrNo(rules.disableOnFailure());
    }

    private static void deleteProfile(Job job) {
        String name = job.command().subject();
        if (name.equals(Profiles.BUILT_IN)) {
            throw Command.bad("Profile " + name + " is built in.", "Delete only profiles that were added.");
        }
        job.home().profiles().delete(name);
        job.info("Profile " + name + " deleted.");
    }
}
