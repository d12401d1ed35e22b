package io.trailgate.admin;

import io.trailgate.core.TableName;
import io.trailgate.core.settings.NamePattern;
import io.trailgate.core.settings.TablePattern;
import io.trailgate.deployment.home.Begin;
import io.trailgate.deployment.home.Group;
import io.trailgate.deployment.home.Management;
import io.trailgate.deployment.home.Profiles;
import io.trailgate.language.Names;
import io.trailgate.language.command.Command;
import io.trailgate.trail.Location;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
/** Reads the clauses that several commands share. */
final class Clauses {
    static final String[] POSITIONS = {"BEGIN", "SCN", "EOL", "EXTSEQNO"};
    private static final String[] RESTARTS = {"AUTOSTART", "DELAY", "AUTORESTART", "RETRIES", "WAITSECONDS", "RESETSECONDS", "DISABLEONFAILURE"};

    private Clauses() {}

    static Optional<Begin> begin(Command command) {
        command.onlyWith(command.has("EXTSEQNO"), "EXTSEQNO", "EXTRBA");
        return command.oneOf(POSITIONS).map(clause -> switch (clause) {
            case "SCN" -> new Begin.After(command.csn(clause).orElseThrow());
            case "EXTSEQNO" -> new Begin.Place(new Location(command.number(clause, 0).orElseThrow(), command.number("EXTRBA", 0, Long.MAX_VALUE).orElse(0L)));
            case "BEGIN" -> command.required(clause).equalsIgnoreCase("NOW") ? new Begin.Now() : new Begin.At(command.time(clause, ZoneId.systemDefault()));
            default -> new Begin.Now();
        });
    }

    static Management management(Command command, Management was) {
        return new Management(
                command.flag("AUTOSTART").orElse(was.autoStart()),
                seconds(command, "DELAY").orElse(was.startDelay()),
                command.flag("AUTORESTART").orElse(was.autoRestart()),
                command.number("RETRIES", 0).orElse(was.retries()),
                seconds(command, "WAITSECONDS").orElse(was.restartDelay()),
                seconds(command, "RESETSECONDS").orElse(was.window()),
                command.flag("DISABLEONFAILURE").orElse(was.disableOnFailure()));
    }

    private static Optional<Duration> seconds(Command command, String clause) {
        return command.number(clause, 0).map(Duration::ofSeconds);
    }

    /** Checks the description and the managed settings, then does the work, and gives them to the group that it returns. */
    static Group withSettings(Job job, Supplier<Group> work) {
        Command command = job.command();
        Profiles profiles = job.home().profiles();
        Optional<Boolean> critical = command.flag("CRITICAL");
        Optional<String> profile = command.text("PROFILE");
        command.onlyWith(profile.isEmpty(), "no PROFILE", RESTARTS);
        management(command, profile.map(profiles::get).orElse(Management.NONE));
        return job.groups().alter(work.get(), group -> group
                .with(Group.DESCRIPTION, command.text("DESC").orElse(group.get(Group.DESCRIPTION)))
                .with(Group.CRITICAL, critical.orElse(group.get(Group.CRITICAL)))
                .with(Group.PROFILE, profile.orElse(group.get(Group.PROFILE)))
                .with(Group.MANAGEMENT, command.has(RESTARTS) ? Optional.of(management(command, profiles.of(group)))
                        : group.get(Group.MANAGEMENT).filter(own -> profile.isEmpty())));
    }

    /** One table, folded as {@code GLOBALS} folds it. Without a schema it lies in {@code GGSCHEMA}. */
    static Optional<TableName> table(Job job, String clause) {
        return job.command().typed(clause).map(text -> {
            String schema = text.contains(".") ? null : job.home().parameters().globals().schema();
            List<TablePattern> names = Names.tables("The table", schema == null ? text : NamePattern.exact(schema) + "." + text);
            return new TableName(identifier(names.get(0).schema()), identifier(names.get(0).table()));
        });
    }

    private static String identifier(NamePattern name) {
        if (name.hasWildcard()) {
            throw Command.bad("A wildcard cannot stand here.", "Write the table's whole name.");
        }
        return name.quoted() ? name.text() : name.text().toLowerCase(Locale.ROOT);
    }
}
