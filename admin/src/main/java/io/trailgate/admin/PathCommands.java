package io.trailgate.admin;

import io.trailgate.deployment.GroupInfo;
import io.trailgate.deployment.Paths;
import io.trailgate.deployment.home.Begin;
import io.trailgate.deployment.home.Group;
import io.trailgate.deployment.home.Message;
import io.trailgate.language.command.Command;
import io.trailgate.trail.Location;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Defines and shows paths. */
final class PathCommands {
    static final Map<String, Consumer<Job>> ALL = Map.of(
            "ADD DISTPATH",
            PathCommands::add,
            "ALTER DISTPATH",
            PathCommands::alter,
            "INFO DISTPATH",
            job -> job.forEachGroup(path -> info(job, job.groups().info(path))),
            "STATS DISTPATH",
            job -> job.forEachGroup(path -> statistics(job, job.groups().info(path))));

    private PathCommands() {}

    /** Whoever chooses the other end or its login is sent the trail, and a stored password. */
    static boolean movesAnEnd(Command command) {
        return command.syntax().name().equals("ALTER DISTPATH")
                && (command.has("SOURCE", "USERIDALIAS") || target(command).isPresent());
    }

    private static Optional<String> target(Command command) {
        command.onlyWith(command.has("TARGET") && command.text("TARGET").isEmpty(), "TARGET before it", "URI");
        return command.text("TARGET").or(() -> command.text("URI"));
    }

    private static Paths.Definition definition(Job job, Paths.Definition was) {
        Command command = job.command();
        command.onlyWith(command.has("USERIDALIAS"), "USERIDALIAS", "AUTHENTICATION", "DOMAIN");
        return new Paths.Definition(
                command.text("SOURCE").orElse(was.sourceUri()),
                target(command).orElse(was.targetUri()),
                command.text("USERIDALIAS").map(job::alias).or(was::login),
                command.tables("TABLES").orElse(was.tables()),
                command.tables("EXCLUDE").orElse(was.excluded()),
                command.oneOf("COMPRESS", "NOCOMPRESS", "COMPRESSION")
                        .map(clause -> command.flag(clause).orElse(clause.equals("COMPRESS")))
                        .orElse(was.compress()));
    }

    private static void add(Job job) {
        Command command = job.command();
        if (job.pattern().hasWildcard()) {
            throw Command.bad(
                    "A path cannot be called " + command.subject() + ", which means all paths.",
                    "Choose another name.");
        }
        Paths.Definition definition = definition(
                job,
                new Paths.Definition(
                        command.required("SOURCE"),
                        target(command).orElseThrow(() -> command.lacks("TARGET")),
                        Optional.empty(),
                        List.of(),
                        List.of(),
                        false));
        Begin begin = Clauses.begin(command).orElse(null);
        Group path = Clauses.withSettings(
                job,
                () -> job.deployment()
                        .paths()
                        .add(Group.Kind.valueOf(command.noun()), command.subject(), definition, begin));
        job.reply().say(Message.info("OGG-08511", "The path '" + path.name() + "' has been added."));
    }

    private static void alter(Job job) {
        Group path = job.group();
        Paths.Definition definition = definition(job, Paths.Definition.of(path));
        Begin begin = Clauses.begin(job.command()).orElse(null);
        Clauses.withSettings(job, () -> job.deployment().paths().alter(path, definition, begin));
        job.info("The path '" + path.name() + "' has been altered.");
    }

    private static void info(Job job, GroupInfo info) {
        Group path = info.group();
        Reply reply = job.reply();
        job.line(Text.pad(path.name(), 21) + Text.state(info.state()).toLowerCase(Locale.ROOT));
        if (job.command().has("DETAIL")) {
            reply.field("  Description", path.get(Group.DESCRIPTION));
            if (path.isPassive()) {
                reply.field("  Dialled by", "another deployment");
            } else {
                reply.field("  Source", path.get(Group.SOURCE_URI));
                reply.field("  Target", path.get(Group.TARGET_URI));
            }
            reply.field(
                    "  Last Started",
                    path.get(Group.LAST_STARTED).map(Text::seconds).orElse("never"));
            reply.field("  Lag", Text.clock(info.lag()));
            reply.field("  Tables", path.get(Group.TABLES).isEmpty() ? "all" : Text.list(path.get(Group.TABLES)));
            reply.field(
                    "  Excluded", path.get(Group.EXCLUDED).isEmpty() ? "none" : Text.list(path.get(Group.EXCLUDED)));
            reply.field("  Compress", Text.yesOrNo(path.get(Group.COMPRESS)));
            String input = path.get(Group.INPUT);
            if (!input.isEmpty()) {
                job.home().groups().writerOf(input).ifPresent(writer -> reply.field("  Source Extract", writer.name()));
                reply.field("  Input", place(input, InfoCommands.place(info)));
            }
            info.outputs()
                    .forEach(output ->
                            reply.field("  Output", place(output.binding().trail(), output.end())));
        }
        if (job.command().has("DETAIL") || DeploymentCommands.needsAttention(info)) {
            InfoCommands.activity(reply, info);
        }
    }

    private static String place(String trail, Location place) {
        return "Trail " + trail + "  Sequence " + place.sequence() + "  Offset " + place.offset();
    }

    private static void statistics(Job job, GroupInfo info) {
        job.line(info.group() + ", in its latest run:");
        job.reply().field("  Records", info.records());
        job.reply().field("  Bytes", info.bytes());
    }
}
