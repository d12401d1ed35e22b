package io.trailgate.admin;

import io.trailgate.core.Units;
import io.trailgate.core.settings.TablePattern;
import io.trailgate.deployment.GroupInfo;
import io.trailgate.deployment.Requests;
import io.trailgate.deployment.home.Group;
import io.trailgate.deployment.home.Message;
import io.trailgate.deployment.home.ParameterFiles;
import io.trailgate.deployment.work.State;
import io.trailgate.deployment.work.Supervisor;
import io.trailgate.language.command.Command;
import io.trailgate.trail.Location;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
/** Requests to running groups. */
final class SendCommands {
    static final Map<String, Consumer<Job>> ALL = Map.of(
            "SEND", SendCommands::send,
            "LAG", job -> send(job, "GETLAG"),
            "STATS", job -> send(job, "STATS"));

    private SendCommands() {}

    private static void send(Job job) {
        Command command = job.command();
        command.onlyWith(command.has("SHOWTRANS"), "SHOWTRANS", "COUNT", "DURATION", "TABULAR", "ALL");
        send(job, command.requireOneOf("STATUS", "GETLAG", "LOGEND", "GETPARAMINFO", "SHOWTRANS", "HANDLECOLLISIONS", "NOHANDLECOLLISIONS", "REPORT", "ROLLOVER", "STOP"));
    }

    private static void send(Job job, String request) {
        Requests requests = job.deployment().requests();
        job.forEachGroup(group -> {
            Supervisor run = requests.running(group);
            job.line("\nSending " + request + " request to " + group + " ...");
            switch (request) {
                case "STATUS" -> status(job, group, run);
                case "GETLAG" -> lag(job, group);
                case "LOGEND" -> job.line(Text.yesOrNo(requests.atEnd(group)));
                case "STATS" -> new StatisticsLayout(job, group).show(run.meter().statistics());
                case "SHOWTRANS" -> new TransactionLayout(job, group).show();
                case "GETPARAMINFO" -> {
                    job.line("Its file is as follows. The report shows it as it was at the start.");
                    ViewCommands.parameters(job, ParameterFiles.nameOf(group.name()));
                }
                default -> change(job, group, request);
            }
        });
    }

    private static void change(Job job, Group group, String request) {
        Requests requests = job.deployment().requests();
        switch (request) {
            case "REPORT" -> requests.report(group);
            case "ROLLOVER" -> requests.rollOver(group);
            case "STOP" -> job.reply().say(job.groups().stop(group));
            default -> job.command().tables(request).orElse(List.of(TablePattern.ALL))
                    .forEach(tables -> job.reply().say(requests.handleCollisions(group, tables, request.equals("HANDLECOLLISIONS"))));
        }
        job.line("Request processed.");
    }

    private static void status(Job job, Group group, Supervisor run) {
        boolean atEnd = job.deployment().requests().atEnd(group);
        GroupInfo info = job.groups().info(group);
        boolean captures = group.kind() == Group.Kind.EXTRACT;
        job.line("  Current status: " + (captures ? "Recovery complete: " : "") + (atEnd ? "At EOF" : info.state() == State.WAITING ? "Waiting" : "Processing data"));
        if (group.get(Group.INPUT).isEmpty()) {
            info.checkpoint().ifPresent(at -> job.line("\n  Current read position:\n  SCN: " + at.csn().asScn() + "\n  LSN: " + at.csn()));
        } else {
            place(job, run.meter().location().orElse(InfoCommands.place(info)));
            job.line("  " + run.meter().uncommitted() + " records in current transaction");
        }
        for (GroupInfo.Written output : info.outputs()) {
            job.line("\n  Current write position:");
            place(job, output.end());
            job.line("  Extract Trail: " + output.binding().trail());
        }
        InfoCommands.activity(job.reply(), info);
    }

    private static void place(Job job, Location place) {
        job.line("  Sequence #: " + place.sequence() + "\n  RBA: " + place.offset());
    }

    private static void lag(Job job, Group group) {
        boolean atEnd = job.deployment().requests().atEnd(group);
        GroupInfo info = job.groups().info(group);
        job.line("Last record lag " + Units.count(info.lag().toSeconds()) + " seconds.");
        if (atEnd) {
            job.line("At EOF, no more records to process");
        }
        if (info.state() == State.WAITING) {
            InfoCommands.activity(job.reply(), info);
        }
        if (group.kind() == Group.Kind.REPLICAT) {
            info.heartbeatLag().ifPresentOrElse(
                    lag -> job.line(Text.format("Heartbeat lag %.3f seconds, from the source to the target.", lag.toMillis() / 1000.0)),
                    () -> job.reply().say(Message.info("OGG-14054", "No heartbeat has arrived in this run. ADD HEARTBEATTABLE on the source makes them.")));
        }
    }
}
