package io.trailgate.admin;

import io.trailgate.core.Problem;
import io.trailgate.deployment.home.Group;
import io.trailgate.deployment.home.LogFile;
import io.trailgate.deployment.home.ParameterFiles;
import io.trailgate.language.Parameter;
import io.trailgate.language.ParameterText;
import io.trailgate.language.Parameters;
import io.trailgate.language.Spelling;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
/** Shows files, and what a parameter means. */
final class ViewCommands {
    static final Map<String, Consumer<Job>> ALL = Map.of(
            "VIEW PARAMS", job -> parameters(job, fileOf(job.command().subject())),
            "VIEW GLOBALS", job -> parameters(job, ParameterFiles.GLOBALS),
            "VIEW REPORT", job -> log(job, "report", job.home()::report),
            "VIEW DISCARD", job -> log(job, "discard file", job.home()::discards),
            "VIEW MESSAGES", job -> job.home().messages().lines(0).forEach(job::line),
            "INFO PARAM", ViewCommands::parameter);

    private ViewCommands() {}

    private static String fileOf(String name) {
        return name.matches("(?i)(\\./)?GLOBALS") ? ParameterFiles.GLOBALS : name.contains(".") ? name : ParameterFiles.nameOf(name);
    }

    static void parameters(Job job, String file) {
        ParameterText.withoutSecrets(job.home().parameters().read(file)).lines().forEach(job::line);
    }

    private static void log(Job job, String what, Function<Group, LogFile> fileOf) {
        String name = job.command().subject();
        Set<String> names = job.groups().all(kind -> true).stream().map(group -> group.name().toUpperCase(Locale.ROOT)).collect(Collectors.toSet());
        String upper = name.toUpperCase(Locale.ROOT);
        boolean earlier = name.matches(".+\\d") && !names.contains(upper) && names.contains(upper.substring(0, upper.length() - 1));
        Group group = job.groups().named("group", kind -> true, earlier ? name.substring(0, name.length() - 1) : name);
        List<String> lines = fileOf.apply(group).lines(earlier ? name.charAt(name.length() - 1) - '0' + 1 : 0);
        if (lines.isEmpty()) {
            job.line(group + " has no " + (earlier ? "such " : "") + what + ".");
        }
        lines.forEach(job::line);
    }

    private static void parameter(Job job) {
        String name = job.command().subject();
        Parameter parameter = Parameters.find(name).orElseThrow(() -> new Problem(Problem.NOT_FOUND, "There is no parameter " + name + ".",
                Spelling.nearest(name, Parameters.all().stream().map(Parameter::name).toList()).map(meant -> "Did you mean " + meant + "?").orElse("The manual lists the parameters.")).stop());
        job.reply().field("Parameter", parameter.name());
        job.reply().field("Description", parameter.meaning());
        job.reply().field("Stands in", Text.list(parameter.places().stream().map(Parameter.Place::label).toList()));
        job.reply().field("Status", parameter.status().label() + ". " + parameter.remark());
    }
}
