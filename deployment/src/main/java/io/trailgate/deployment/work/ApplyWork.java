package io.trailgate.deployment.work;

import io.trailgate.core.DatabaseIdentity;
import io.trailgate.core.Findings;
import io.trailgate.core.ProblemException;
import io.trailgate.core.StopSignal;
import io.trailgate.core.TableDefinition;
import io.trailgate.core.TableName;
import io.trailgate.core.connector.Checkpoint;
import io.trailgate.core.connector.Claim;
import io.trailgate.core.connector.Target;
import io.trailgate.core.settings.ReplicatSettings;
import io.trailgate.core.settings.Reporting;
import io.trailgate.core.settings.TableMap;
import io.trailgate.core.settings.TablePattern;
import io.trailgate.deployment.home.Group;
import io.trailgate.deployment.home.Labels;
import io.trailgate.deployment.home.Message;
import io.trailgate.deployment.home.ParameterFiles;
import io.trailgate.engine.Meter;
import io.trailgate.engine.Throttle;
import io.trailgate.engine.apply.Replicat;
import io.trailgate.engine.apply.Start;
import io.trailgate.language.Parsed;
import io.trailgate.mapping.Mapping;
import io.trailgate.trail.Trail;
import io.trailgate.trail.TrailHeader;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadLocalRandom;

/** A Replicat. One that {@code replicate} made also loads its tables from the source, and copies its sequences. */
public final class ApplyWork implements Work {
    private static final Duration SHORT_WAIT = Duration.ofMillis(50);

    private record Toggle(TablePattern tables, boolean on) {}

    private final Site site;
    private final Group group;
    private final Parsed<ReplicatSettings> parsed;
    private final Trail trail;
    private final Mapping mapping;
    private final Throttle throttle;
    private final Optional<DirectLoad> direct;
    private final String owner = ProcessHandle.current().pid() + "-"
            + Long.toHexString(ThreadLocalRandom.current().nextLong());
    private final List<Toggle> toggles = new CopyOnWriteArrayList<>();
    /** Ends the current pass over the trail, and not the run. */
    private volatile StopSignal pass = new StopSignal();

    private volatile StopSignal passEnded = new StopSignal();
    private volatile List<Mapping.Mapped> mapped = List.of();
    private boolean claimed;

    ApplyWork(Site site, Group group) {
        this.site = site;
        this.group = group;
        parsed = site.home().parameters().replicat(group.name());
        trail = site.home().trail(group.get(Group.INPUT));
        mapping = new Mapping(parsed.settings().maps(), parsed.settings().excluded());
        throttle = new Throttle(site.options().maxRate());
        direct = DirectLoad.of(site, group, parsed.settings());
        site.url(parsed.settings().alias());
        passEnded.raise();
    }

    @Override
    public void run(Supervisor supervisor) {
        StopSignal stop = supervisor.signal();
        supervisor.persist(connected -> {
            if (awaitTrail(supervisor)) {
                try (Target target = site.target(group, parsed.settings().alias(), stop)) {
                    while (!stop.isRaised()) {
                        apply(target, supervisor, connected);
                    }
                }
            }
        });
    }

    private boolean awaitTrail(Supervisor supervisor) {
        trail.recover();
        while (trail.end().isEmpty() && !supervisor.isStopping()) {
            supervisor.meter().running("waiting for trail " + group.get(Group.INPUT));
            supervisor.settle();
            supervisor.signal().await(SHORT_WAIT);
        }
        return !supervisor.isStopping();
    }

    private void apply(Target target, Supervisor supervisor, Runnable connected) {
        Meter meter = supervisor.meter();
        Claim claim = claim(target);
        direct.ifPresent(load -> {
            connected.run();
            load.run(claim, trail.header(), throttle, supervisor);
        });
        Group now = site.home().groups().current(group);
        Start start = now.get(Group.BEGIN_AFTER)
                .map(csn -> new Start(
                        csn,
                        now.get(Group.SKIP)
                                ? Start.Kind.SKIP
                                : now.get(Group.REPEAT) ? Start.Kind.REPEAT : Start.Kind.VOUCH))
                .orElse(null);
        var options = new Replicat.Options(
                group.name(),
                tables -> map(tables, target.tableNames(), meter),
                this::loads,
                throttle,
                batchBytes(),
                line -> site.home().discards(group).append(Message.warning(line).toString()),
                () -> {
                    site.home()
                            .groups()
                            .update(
                                    group,
                                    stored -> stored.with(Group.BEGIN_AFTER, Optional.empty())
                                            .with(Group.REPEAT, false)
                                            .with(Group.SKIP, false)
                                            // If it has gone back, a crash must not leave a bookmark that lets those
                                            // files be purged.
                                            .with(Group.BOOKMARK, supervisor.bookmark()));
                    connected.run();
                });
        StopSignal ended = new StopSignal();
        StopSignal ending = new StopSignal();
        passEnded = ended;
        pass = ending;
        StopSignal.Subscription relay = supervisor.signal().onRaise(ending::raise);
        try (relay) {
            new Replicat(trail, claim, start, options, meter).run(ending);
        } finally {
            ended.raise();
        }
    }

    /** A Replicat that has never run gets its checkpoint now, and so does one whose trail holds another load. */
    private Claim claim(Target target) {
        String stream = group.databaseName();
        if (!group.get(Group.PIPELINE)) {
            Checkpoint first = Replicat.firstCheckpoint(trail.header());
            Optional<Checkpoint> stored = target.checkpoint(stream);
            boolean begun =
                    site.home().groups().current(group).get(Group.REGISTERED).isPresent();
            if (stored.map(checkpoint -> !checkpoint.load().equals(first.load()))
                    .orElse(!begun)) {
                site.home()
                        .groups()
                        .update(
                                group,
                                now -> now.with(Group.REGISTERED, Optional.empty())
                                        .with(
                                                Group.LOGIN,
                                                Optional.of(parsed.settings().alias())));
                target.retireStream(stream);
                target.createStream(stream, first, List.of(), List.of());
                claimed = false;
            }
            if (site.home().groups().current(group).get(Group.REGISTERED).isEmpty()) {
                site.home().groups().set(group, Group.REGISTERED, Optional.of(Instant.now()));
            }
        }
        Claim claim = target.claim(stream, owner, !claimed);
        claimed = true;
        return claim;
    }

    private List<Mapping.Mapped> map(List<TableDefinition> tables, Set<TableName> targetTables, Meter meter) {
        List<Mapping.Mapped> now =
                mapping.map(tables, targetTables).stream().map(this::toggled).toList();
        if (now.isEmpty()) {
            throw ParameterFiles.mismatch(
                    group.name(),
                    "maps none of the trail's tables, which are "
                            + Findings.list(
                                    tables.stream().map(TableDefinition::name).toList()),
                    "Correct its MAP statements.");
        }
        if (now.size() != mapped.size()) {
            for (TableMap map : parsed.settings().maps()) {
                if (tables.stream().noneMatch(table -> map.source().covers(table.name(), table.ancestors()))) {
                    meter.report("Warning: MAP " + map.source() + " matches no table of the trail.");
                }
            }
        }
        mapped = now;
        return now;
    }

    /** The tables of the loads that this home holds from the same source. */
    private Map<TableName, String> loads() {
        Map<TableName, String> loads = new HashMap<>();
        DatabaseIdentity source = trail.header().source();
        for (String name : site.home().trailNames()) {
            try {
                TrailHeader other = site.home().trail(name).header();
                if (other.load() && other.source().equals(source)) {
                    other.definitions().forEach(table -> loads.put(table.name(), name));
                }
            } catch (ProblemException e) {
                // A trail that cannot be read stops its own readers, and no other group.
            }
        }
        return loads;
    }

    private Mapping.Mapped toggled(Mapping.Mapped table) {
        TableMap map = table.map();
        for (Toggle toggle : toggles) {
            if (toggle.tables().matches(table.route().target())) {
                map = new TableMap(map.source(), map.target(), map.truncates(), toggle.on());
            }
        }
        return new Mapping.Mapped(table.route(), map);
    }

    /** Each Replicat holds a few batches. */
    private int batchBytes() {
        long replicats = site.home().groups().all().stream()
                .filter(each -> each.kind() == Group.Kind.REPLICAT)
                .count();
        return (int) Math.min(
                site.options().batchBytes(),
                Math.max(1 << 20, Runtime.getRuntime().maxMemory() / 16 / replicats));
    }

    /** For the rest of this run. It holds for every transaction that commits after this returns. */
    public void handleCollisions(TablePattern targetTables, boolean on) {
        if (!mapped.isEmpty()
                && mapped.stream()
                        .noneMatch(table -> targetTables.matches(table.route().target()))) {
            throw Labels.missing(
                    "target table",
                    targetTables.toString(),
                    mapped.stream()
                            .map(table -> table.route().target().toString())
                            .toList());
        }
        toggles.add(new Toggle(targetTables, on));
        StopSignal ended = passEnded;
        pass.raise();
        ended.await(Duration.ofMinutes(1));
    }

    /** Sequences are not in the log. Does nothing for a Replicat that does not know its source. */
    public void copySequences(Supervisor supervisor, StopSignal stop) {
        direct.ifPresent(load -> load.copySequences(trail.header(), mapping, supervisor.meter(), stop));
    }

    @Override
    public void tick(Supervisor supervisor) {
        if (supervisor.meter().complete() && !site.options().untilCaughtUp()) {
            direct.ifPresent(load ->
                    load.copySequencesIfDue(() -> copySequences(supervisor, supervisor.signal()), supervisor.meter()));
        }
    }

    @Override
    public List<String> notices() {
        return parsed.notices();
    }

    @Override
    public Reporting reporting() {
        return parsed.settings().reporting();
    }
}
