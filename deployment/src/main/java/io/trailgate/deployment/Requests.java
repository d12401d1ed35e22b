package io.trailgate.deployment;

import io.trailgate.core.Csn;
import io.trailgate.core.StopSignal;
import io.trailgate.core.connector.Source;
import io.trailgate.core.settings.TablePattern;
import io.trailgate.deployment.home.Group;
import io.trailgate.deployment.home.Message;
import io.trailgate.deployment.work.ApplyWork;
import io.trailgate.deployment.work.CaptureWork;
import io.trailgate.deployment.work.PathWork;
import io.trailgate.deployment.work.ReceiveWork;
import io.trailgate.deployment.work.Site;
import io.trailgate.deployment.work.State;
import io.trailgate.deployment.work.Supervisor;
import io.trailgate.trail.Trail;
import io.trailgate.trail.TrailHeader;
import java.time.Duration;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** {@code SEND}: requests to a running group. Each refuses for a group that is not. */
public final class Requests {
    /** A group that is idle, or keeps up, reaches the end that it is asked about well within this. */
    private static final Duration TIME_TO_ARRIVE = Duration.ofMillis(2500);

    private final Site site;
    private final Runs runs;
    private final StopSignal closing;

    Requests(Site site, Runs runs, StopSignal closing) {
        this.site = site;
        this.runs = runs;
        this.closing = closing;
    }

    /** Its meter has the statistics and the size of the open transaction, and its report takes lines. */
    public Supervisor running(Group group) {
        return runs.running(group)
                .orElseThrow(() -> Runs.wrongState(group + " is not currently running.", "Start it first."));
    }

    /**
     * {@code LOGEND} and "At EOF": whether it has processed all that is durable upstream at the time of asking. That
     * includes what paths and pumps still hold, so the answer is no while one of them cannot be asked.
     */
    public boolean atEnd(Group group) {
        Supervisor run = running(group);
        Csn goal = run.state() == State.WAITING
                ? null
                : goal(site.home().groups().current(group), run).orElse(null);
        if (goal == null) {
            return false;
        }
        long deadline = System.nanoTime() + TIME_TO_ARRIVE.toNanos();
        while (!reached(run, goal)) {
            if (System.nanoTime() - deadline >= 0 || closing.await(Duration.ofMillis(5))) {
                return false;
            }
        }
        return true;
    }

    private static boolean reached(Supervisor run, Csn goal) {
        if (run.work() instanceof PathWork path) {
            path.tick(run);
        }
        return run.meter().position().filter(at -> !goal.isAfter(at)).isPresent();
    }

    private Optional<Csn> goal(Group group, Supervisor run) {
        return switch (group.kind()) {
            case EXTRACT ->
                group.get(Group.LOGIN).map(login -> {
                    try (Source source = site.source(group, login, closing)) {
                        return source.markNow();
                    }
                });
            case LOAD -> Optional.empty();
            case RECVPATH -> ((ReceiveWork) run.work()).sourceEnd();
            case PUMP, REPLICAT, DISTPATH -> upstreamEnd(group.get(Group.INPUT), new HashSet<>());
        };
    }

    private Optional<Csn> upstreamEnd(String name, Set<String> seen) {
        Trail trail = site.home().trail(name);
        Optional<Csn> own = trail.end().map(Trail.End::csn);
        if (own.isEmpty() || !seen.add(name)) {
            return Optional.empty();
        }
        Group writer = site.home().groups().writerOf(name).orElse(null);
        if (trail.header().load()) {
            return Optional.of(TrailHeader.LOAD_END);
        }
        if (writer != null && writer.kind() == Group.Kind.PUMP) {
            return upstreamEnd(writer.get(Group.INPUT), seen);
        }
        if (writer != null && writer.kind() == Group.Kind.RECVPATH) {
            return runs.running(writer).flatMap(run -> ((ReceiveWork) run.work()).sourceEnd());
        }
        return own;
    }

    /** For the rest of this run, for the target tables that match. */
    public Message handleCollisions(Group replicat, TablePattern tables, boolean on) {
        Supervisor run = running(replicat);
        if (!(run.work() instanceof ApplyWork apply)) {
            throw Runs.wrongState(replicat + " is no Replicat.", "Send this to a Replicat.");
        }
        apply.handleCollisions(tables, on);
        Message done = Message.info(
                replicat + ": " + (on ? "" : "NO") + "HANDLECOLLISIONS is set for " + tables + " until it stops.");
        run.report().record(done);
        return site.announce(done);
    }

    /** Makes an Extract start the next file of each of its trails. */
    public void rollOver(Group extract) {
        if (!(running(extract).work() instanceof CaptureWork capture) || !capture.rollOver()) {
            throw Runs.wrongState(
                    extract + " is not capturing.",
                    "Roll over the Extract that captures. Paths and pumps keep its files as they are.");
        }
    }

    /** Writes the counts so far into its report. */
    public void report(Group group) {
        Supervisor run = running(group);
        run.report().counts(run.meter().statistics());
    }
}
