package io.trailgate.deployment.work;

import static java.util.Objects.requireNonNull;

import io.trailgate.core.Background;
import io.trailgate.core.Csn;
import io.trailgate.core.Folders;
import io.trailgate.core.ProblemException;
import io.trailgate.core.connector.CaptureRequest;
import io.trailgate.core.connector.Source;
import io.trailgate.core.connector.Upkeep;
import io.trailgate.core.settings.Alias;
import io.trailgate.core.settings.Output;
import io.trailgate.core.settings.Reporting;
import io.trailgate.core.settings.TableSelection;
import io.trailgate.deployment.home.Bookmark;
import io.trailgate.deployment.home.Group;
import io.trailgate.deployment.home.Message;
import io.trailgate.engine.Meter;
import io.trailgate.engine.capture.Extract;
import io.trailgate.engine.capture.TimeFinder;
import io.trailgate.trail.Trail;
import io.trailgate.trail.TrailHeader;
import io.trailgate.trail.TrailWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An Extract that captures changes. */
public final class CaptureWork implements Work {
    private final Site site;
    private final Group group;
    private final ExtractPlan plan;
    private final Alias login;
    private final Registration registration;
    private final Chore oldTransactions = new Chore(Duration.ofMinutes(5));
    private volatile @Nullable Extract extract;
    private volatile @Nullable Csn startMark;

    CaptureWork(Site site, Group group) {
        this.site = site;
        this.group = group;
        plan = ExtractPlan.read(site, group);
        login = plan.login();
        registration = new Registration(site.home(), group);
        registration.header();
    }

    @Override
    public void run(Supervisor supervisor) {
        Folders.delete(Registration.spoolFolder(site.home(), group));
        supervisor.persist(connected -> {
            Writers writers = new Writers();
            try (writers;
                    Source source = site.source(group, login, supervisor.signal())) {
                capture(source, writers, supervisor, connected);
            } finally {
                extract = null;
                position().ifPresent(supervisor.meter()::reached);
            }
        });
    }

    private void capture(Source source, Writers writers, Supervisor supervisor, Runnable connected) {
        Meter meter = supervisor.meter();
        TableSelection selection = plan.settings().tables();
        Extract.requireSameSource(source, registration.header());
        if (site.options().untilCaughtUp() && startMark == null) {
            startMark = source.markNow();
        }
        plan.settings()
                .outputs()
                .forEach(output -> site.home().trail(output.trail()).encrypt(output.encrypted()));
        Map<Output, TrailWriter> existing = openExisting(source, writers);
        Csn position = writers.through().orElseGet(this::positionWithoutTrails);
        if (existing.isEmpty()) {
            plan.requireMatches(source.tables(selection));
        }
        registration.reselect(source, selection, position, meter::report);
        if (!resolveBeginTime(source, position, supervisor)) {
            return;
        }
        TrailHeader registered = registration.header();
        Csn floor = current().get(Group.BEGIN_AFTER).orElse(registered.after()).max(registered.after());
        for (Output output : plan.settings().outputs()) {
            TrailWriter writer = existing.get(output);
            if (writer == null) {
                create(output, registered, position.max(floor), writers);
            } else {
                align(writer, plan.share(output, registered.tables()), floor, meter);
            }
        }
        site.home().groups().set(group, Group.ROLL_OVER, false);
        CaptureRequest request =
                registration.request(selection, writers.through().orElseThrow());
        var options = new Extract.Options(
                group.name(), site.options().untilCaughtUp() ? Duration.ZERO : Duration.ofSeconds(1), state -> {
                    registration.remember(state);
                    connected.run();
                });
        Extract running =
                new Extract(source, request, writers.outlets(request.tables(), meter.statistics()), options, meter);
        extract = running;
        running.run(supervisor.signal());
    }

    private Map<Output, TrailWriter> openExisting(Source source, Writers writers) {
        Map<Output, TrailWriter> open = new HashMap<>();
        for (Output output : plan.settings().outputs()) {
            Trail trail = site.home().trail(output.trail());
            if (trail.exists() || group.get(Group.PIPELINE)) {
                TrailHeader header = trail.header();
                Extract.requireSameSource(source, header);
                if (header.load()) {
                    throw plan.mismatch(
                            "names trail " + output.trail() + ", which holds a load",
                            "Choose another trail, or run PURGE EXTTRAIL " + output.trail() + ".");
                }
                open.put(
                        output,
                        writers.open(output.trail(), trail, plan.binding(output).megabytes()));
            }
        }
        return open;
    }

    /** If its trails were deleted, the source has been told of all up to the bookmark. Their readers will see the gap. */
    private Csn positionWithoutTrails() {
        Csn start = registration.header().after();
        return current().get(Group.BOOKMARK).map(Bookmark::csn).orElse(start).max(start);
    }

    /** Tells whether the group is still to run. */
    private boolean resolveBeginTime(Source source, Csn position, Supervisor supervisor) {
        Instant time = current().get(Group.BEGIN_TIME).orElse(null);
        if (time != null) {
            CaptureRequest request = registration.request(
                    plan.settings().tables(), position.max(registration.header().after()));
            TimeFinder.before(time, source, request, supervisor.signal())
                    .ifPresent(csn -> site.home()
                            .groups()
                            .update(
                                    group,
                                    now -> now.with(Group.BEGIN_AFTER, Optional.of(csn))
                                            .with(Group.BEGIN_TIME, Optional.empty())));
        }
        return !supervisor.isStopping();
    }

    private void create(Output output, TrailHeader registered, Csn start, Writers writers) {
        Trail trail = site.home().trail(output.trail());
        List<TrailHeader.Coverage> tables = plan.share(output, registered.tables()).stream()
                .map(each -> notBefore(each, start))
                .toList();
        trail.create(
                TrailHeader.first(group.name(), registered.source(), start, registered.resumeState(), tables, false));
        writers.open(output.trail(), trail, plan.binding(output).megabytes());
    }

    /** Starts a new file if the trail's tables change, or if it must jump ahead, which its readers see as a gap. */
    private void align(TrailWriter writer, List<TrailHeader.Coverage> wanted, Csn floor, Meter meter) {
        Map<Long, Csn> covered = new HashMap<>();
        writer.header().tables().forEach(each -> covered.put(each.table().id(), each.after()));
        boolean jumps = floor.isAfter(writer.through());
        List<TrailHeader.Coverage> tables = wanted.stream()
                .map(each -> jumps || !covered.containsKey(each.table().id())
                        ? notBefore(each, floor.max(writer.through()))
                        : new TrailHeader.Coverage(each.table(), "", laterOf(each, covered, writer.through())))
                .toList();
        if (!tables.equals(writer.header().tables()) || current().get(Group.ROLL_OVER)) {
            writer.roll(tables, writer.resumeState());
        }
        if (jumps) {
            meter.report("Warning: Leaving out the changes from CSN " + writer.through() + " to CSN " + floor
                    + ". A Replicat goes on beyond them only after a load, or with AFTERCSN.");
            writer.position(floor);
            writer.sync();
        }
    }

    /** A registration that begins within what the trail already holds takes nothing from its coverage. */
    private static Csn laterOf(TrailHeader.Coverage registered, Map<Long, Csn> covered, Csn through) {
        return registered.after().isAfter(through)
                ? registered.after()
                : requireNonNull(covered.get(registered.table().id()));
    }

    private static TrailHeader.Coverage notBefore(TrailHeader.Coverage coverage, Csn csn) {
        return new TrailHeader.Coverage(
                coverage.table(), coverage.selection(), coverage.after().max(csn));
    }

    private Group current() {
        return site.home().groups().current(group);
    }

    private Optional<Csn> position() {
        return plan.settings().outputs().stream()
                .flatMap(output -> site.home().trail(output.trail()).end().stream())
                .map(Trail.End::csn)
                .reduce(Csn::min);
    }

    /** For a run that is to catch up: the source's end when it began. */
    public Optional<Csn> startMark() {
        return Optional.ofNullable(startMark);
    }

    /** Tells whether it is capturing, and so will do it. */
    public boolean rollOver() {
        Extract running = extract;
        if (running != null) {
            running.rollOver();
        }
        return running != null;
    }

    @Override
    public void tick(Supervisor supervisor) {
        Duration limit = reporting().longTransaction();
        if (!limit.isZero() && extract != null) {
            oldTransactions.ifDue(
                    () -> Background.detach("old transactions", () -> warnOfOldTransactions(limit, supervisor)));
        }
    }

    private void warnOfOldTransactions(Duration limit, Supervisor supervisor) {
        try (Upkeep source = site.upkeep(group, login, supervisor.signal())) {
            source.openTransactions().stream()
                    .filter(open -> open.began().plus(limit).isBefore(Instant.now()))
                    .forEach(open -> supervisor
                            .report()
                            .record(Message.warning("Transaction " + open.xid() + " of " + open.owner() + " ("
                                    + open.session() + ") has been open since " + open.began() + ".")));
        } catch (ProblemException e) {
            supervisor
                    .report()
                    .record(Message.info("Open transactions were not looked at. "
                            + e.problem().what()));
        }
    }

    @Override
    public List<String> notices() {
        return plan.notices();
    }

    @Override
    public Reporting reporting() {
        return plan.settings().reporting();
    }
}
