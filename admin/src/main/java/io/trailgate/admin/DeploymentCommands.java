package io.trailgate.admin;

import io.trailgate.core.Problem;
import io.trailgate.deployment.GroupInfo;
import io.trailgate.deployment.work.State;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
/** Shows the deployment itself. */
final class DeploymentCommands {
    /** GoldenGate's, for which scripts search. One process does the work of them all. */
    static final List<String> SERVICES = List.of("ADMINSRVR", "DISTSRVR", "PMSRVR", "RECVSRVR");

    static final Map<String, Consumer<Job>> ALL = Map.of(
            "STATUS DEPLOYMENT", DeploymentCommands::status,
            "HEALTH DEPLOYMENT", DeploymentCommands::health,
            "STATUS SERVICE", job -> matching(job, "service", SERVICES).forEach(service -> job.line(Text.pad(service, 12) + "RUNNING")),
            "INFO MANAGER", job -> job.line("Manager is running as deployment " + since(job)));

    private DeploymentCommands() {}

    static boolean needsAttention(GroupInfo info) { return info.state() == State.ABENDED || info.state() == State.WAITING; }

    private static List<String> matching(Job job, String what, List<String> names) {
        List<String> found = names.stream().filter(job.pattern()::matches).toList();
        if (found.isEmpty()) {
            throw new Problem(Problem.NOT_FOUND, "There is no " + what + " " + job.pattern() + " here.", "Name " + Text.list(names) + ".").stop();
        }
        return found;
    }

    private static String since(Job job) {
        return job.deployment().name() + " since " + Text.seconds(job.deployment().started()) + ".";
    }

    private static void status(Job job) {
        matching(job, "deployment", List.of(job.deployment().name()));
        job.line("RUNNING: deployment " + since(job));
    }

    private static void health(Job job) {
        status(job);
        List<GroupInfo> troubled = job.groups().all(kind -> true).stream().map(job.groups()::info).filter(DeploymentCommands::needsAttention).toList();
        if (troubled.isEmpty()) {
            job.line("No group has abended or is waiting.");
        }
        for (GroupInfo info : troubled) {
            job.line(info.group() + ": " + Text.state(info.state()));
            InfoCommands.activity(job.reply(), info);
        }
    }
}
