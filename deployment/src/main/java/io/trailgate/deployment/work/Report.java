package io.trailgate.deployment.work;

import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import io.trailgate.deployment.home.Group;
import io.trailgate.deployment.home.LogFile;
import io.trailgate.deployment.home.Message;
import io.trailgate.engine.Statistics;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Locale;

/** A group's report for one run. Warnings and errors go to the message log too. */
public final class Report {
    private final Site site;
    private final Group group;
    private final LogFile file;

    Report(Site site, Group group) {
        this.site = site;
        this.group = group;
        file = site.home().report(group);
    }

    /** Shows on the console too. */
    public void tell(String text) {
        site.console().accept(text);
        record(
                text.startsWith("Warning: ")
                        ? Message.warning(text.substring("Warning: ".length()))
                        : Message.info(text));
    }

    public void record(Message message) {
        site.log(file, message);
        if (message.severity() != Message.Severity.INFO) {
            site.announce(
                    new Message(message.issued(), message.severity(), message.code(), group + ": " + message.text()));
        }
    }

    /** Lines that keep their own layout. */
    public void quote(String lines) {
        site.log(file, lines);
    }

    /** Keeps the stack trace of a fault in Trailgate itself, and returns what the user is told. */
    ProblemException fault(Throwable cause) {
        StringWriter trace = new StringWriter();
        cause.printStackTrace(new PrintWriter(trace));
        quote(trace.toString());
        return Problem.ofFault(cause, "the trace in " + file.path()).stop(cause);
    }

    /** The counts of this run, per table. */
    public void counts(Statistics statistics) {
        StringBuilder text = new StringBuilder();
        String output = "";
        for (Statistics.Counts counts : statistics.over(Statistics.Period.TOTAL)) {
            String target = counts.flow().target();
            boolean replicat = group.kind() == Group.Kind.REPLICAT;
            if (!replicat && !target.equals(output)) {
                output = target;
                text.append("\nOutput to ").append(target).append(":\n");
            }
            text.append("\nFrom table ")
                    .append(counts.flow().source())
                    .append(replicat ? " to " + target : "")
                    .append(":\n");
            for (Statistics.Kind kind : Statistics.Kind.values()) {
                if (kind != Statistics.Kind.TRUNCATE || counts.of(kind) > 0) {
                    text.append(String.format(
                            Locale.ROOT,
                            "       # %20s: %9d\n",
                            kind.name().toLowerCase(Locale.ROOT) + "s",
                            counts.of(kind)));
                }
            }
        }
        if (!text.isEmpty()) {
            quote(text.toString());
        }
    }
}
