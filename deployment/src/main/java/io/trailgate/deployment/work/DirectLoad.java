package io.trailgate.deployment.work;

import io.trailgate.core.Background;
import io.trailgate.core.OutageException;
import io.trailgate.core.ProblemException;
import io.trailgate.core.StopSignal;
import io.trailgate.core.connector.Claim;
import io.trailgate.core.connector.Route;
import io.trailgate.core.connector.Source;
import io.trailgate.core.connector.Target;
import io.trailgate.core.settings.Alias;
import io.trailgate.core.settings.ReplicatSettings;
import io.trailgate.deployment.home.Group;
import io.trailgate.engine.Meter;
import io.trailgate.engine.Throttle;
import io.trailgate.engine.capture.Extract;
import io.trailgate.engine.load.InitialLoad;
import io.trailgate.mapping.Mapping;
import io.trailgate.trail.TrailHeader;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** What a Replicat that {@code replicate} made takes straight from the source: the first rows, and sequence values. */
final class DirectLoad {
    private final Site site;
    private final Group replicat;
    private final Alias targetLogin;
    private final ExtractPlan extract;
    private final Chore sequences = new Chore(Duration.ofMinutes(1));
    private final Set<String> warnings = ConcurrentHashMap.newKeySet();

    private DirectLoad(Site site, Group replicat, Alias targetLogin, ExtractPlan extract) {
        this.site = site;
        this.replicat = replicat;
        this.targetLogin = targetLogin;
        this.extract = extract;
    }

    static Optional<DirectLoad> of(Site site, Group replicat, ReplicatSettings settings) {
        return site.home()
                .groups()
                .writerOf(replicat.get(Group.INPUT))
                .filter(writer -> replicat.get(Group.PIPELINE) && writer.kind() == Group.Kind.EXTRACT)
                .map(writer -> new DirectLoad(site, replicat, settings.alias(), ExtractPlan.read(site, writer)));
    }

    void run(Claim claim, TrailHeader trail, Throttle throttle, Supervisor supervisor) {
        new InitialLoad(claim, site.options().jobs(), throttle, supervisor.meter(), supervisor.signal())
                .run(trail, extract.settings().tables(), () -> source(supervisor.signal()));
    }

    private Source source(StopSignal stop) {
        return site.source(extract.group(), extract.login(), stop);
    }

    void copySequences(TrailHeader trail, Mapping mapping, Meter meter, StopSignal stop) {
        try (Source source = source(stop);
                Target target = site.target(replicat, targetLogin, stop)) {
            // These are new connections, and the address may have passed to another database.
            Extract.requireSameSource(source, trail);
            List<Route> routes = mapping.routes(trail.definitions(), target.tableNames());
            target.copySequences(source, routes, Mapping.schemaRenames(routes), warning -> warnOnce(warning, meter));
        }
    }

    void copySequencesIfDue(Runnable copy, Meter meter) {
        sequences.ifDue(() -> Background.detach("sequences", () -> {
            try {
                copy.run();
            } catch (ProblemException e) {
                if (!(e instanceof OutageException)) {
                    warnOnce("Sequences were not copied. " + e.problem().what(), meter);
                }
            }
        }));
    }

    private void warnOnce(String warning, Meter meter) {
        if (warnings.add(warning)) {
            meter.report("Warning: " + warning);
        }
    }
}
