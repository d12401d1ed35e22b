package io.trailgate.deployment.work;

import io.trailgate.core.Background;
import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import io.trailgate.core.StopSignal;
import io.trailgate.deployment.home.Bookmark;
import io.trailgate.deployment.home.Group;
import io.trailgate.deployment.home.Message;
import io.trailgate.engine.Meter;
import io.trailgate.trail.Location;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One run of a group, on a thread of its own. Whatever goes wrong there ends this run, and no other. */
public final class Supervisor {
    private final Site site;
    private final Group group;
    private final Work work;
    private final Report report;
    private final Meter meter;
    private final CountReport counts;
    private final StopSignal stop = new StopSignal();
    private final StopSignal settled = new StopSignal();
    private final StopSignal ended = new StopSignal();
    private final List<Attempts> attempts = new CopyOnWriteArrayList<>();
    private volatile @Nullable ProblemException failure;

    public Supervisor(Site site, Group group, Work work) {
        this.site = site;
        this.group = group;
        this.work = work;
        report = new Report(site, group);
        meter = new Meter(report::tell);
        counts = new CountReport(work.reporting(), meter, report);
    }

    /** The action runs last on the group's thread. */
    public void start(Runnable atEnd) {
        Background.detach(group.name(), () -> {
            try {
                report.record(Message.info(group + " started."));
                work.notices().forEach(notice -> report.record(Message.info(notice)));
                work.run(this);
                report.record(Message.info(group + " stopped."));
            } catch (ProblemException e) {
                abend(e);
            } catch (RuntimeException | Error e) {
                abend(report.fault(e));
            }
            try {
                report.counts(meter.statistics());
                atEnd.run();
            } catch (ProblemException e) {
                site.console().accept(e.problem().what());
            } finally {
                ended.raise();
                settled.raise();
            }
        });
    }

    private void abend(ProblemException e) {
        e.problems().forEach(problem -> report.record(Message.error(problem)));
        report.record(Message.info(group + " abended."));
        failure = e;
    }

    /** Rides out outages. The attempt is given what to call once it has all that it needs. */
    void persist(String name, StopSignal until, Consumer<Runnable> attempt) {
        Attempts loop = new Attempts(
                name,
                line -> {
                    report.tell(line);
                    settled.raise();
                },
                site.options().patience());
        attempts.add(loop);
        loop.run(
                () -> attempt.accept(() -> {
                    loop.connected();
                    settled.raise();
                }),
                until);
    }

    void persist(Consumer<Runnable> attempt) {
        persist(group.name(), stop, attempt);
    }

    /** It has got as far as it can for now. */
    void settle() {
        settled.raise();
    }

    StopSignal signal() {
        return stop;
    }

    public void tick() {
        meter.statistics().turn(ZonedDateTime.now(ZoneId.systemDefault()));
        counts.writeIfDue();
        work.tick(this);
    }

    public Work work() {
        return work;
    }

    public Meter meter() {
        return meter;
    }

    public Report report() {
        return report;
    }

    public State state() {
        if (ended.isRaised()) {
            return failure == null ? State.STOPPED : State.ABENDED;
        }
        return outage().isPresent() ? State.WAITING : State.RUNNING;
    }

    /** Why it abended, if it did. */
    public Optional<ProblemException> failure() {
        return Optional.ofNullable(failure);
    }

    /** What it is doing, or why it is not. */
    public String detail() {
        return failure()
                .map(ProblemException::problem)
                .or(this::outage)
                .map(Problem::toString)
                .orElseGet(() -> ended.isRaised() ? "" : meter.activity());
    }

    private Optional<Problem> outage() {
        return attempts.stream().flatMap(loop -> loop.outage().stream()).findFirst();
    }

    public Optional<Bookmark> bookmark() {
        return meter.position()
                .map(csn -> new Bookmark(
                        csn,
                        meter.location().orElse(new Location(0, 0)),
                        meter.lastRecord().orElse(Instant.EPOCH),
                        meter.lastCheckpoint().orElse(Instant.EPOCH)));
    }

    public void stop() {
        stop.raise();
    }

    public boolean isStopping() {
        return stop.isRaised();
    }

    /** Waits, at most that long, until it works, waits or has ended. */
    public void awaitSettled(Duration time) {
        settled.await(time);
    }

    /** Tells whether its thread has ended. */
    public boolean awaitEnd(Duration time) {
        return ended.await(time);
    }
}
