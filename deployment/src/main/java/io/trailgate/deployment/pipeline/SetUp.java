package io.trailgate.deployment.pipeline;

import static java.util.Objects.requireNonNull;

import io.trailgate.core.CrashPoint;
import io.trailgate.core.Csn;
import io.trailgate.core.DatabaseIdentity;
import io.trailgate.core.Findings;
import io.trailgate.core.Folders;
import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import io.trailgate.core.SchemaStep;
import io.trailgate.core.StopSignal;
import io.trailgate.core.TableDefinition;
import io.trailgate.core.TableName;
import io.trailgate.core.Units;
import io.trailgate.core.connector.Checkpoint;
import io.trailgate.core.connector.LoadMark;
import io.trailgate.core.connector.Route;
import io.trailgate.core.connector.Source;
import io.trailgate.core.connector.Target;
import io.trailgate.core.settings.Alias;
import io.trailgate.core.settings.ExtractSettings;
import io.trailgate.core.settings.ReplicatSettings;
import io.trailgate.core.settings.Reporting;
import io.trailgate.core.settings.TableMap;
import io.trailgate.core.settings.TablePattern;
import io.trailgate.core.settings.TableSelection;
import io.trailgate.deployment.home.Binding;
import io.trailgate.deployment.home.Databases;
import io.trailgate.deployment.home.Group;
import io.trailgate.deployment.home.Home;
import io.trailgate.deployment.work.Registration;
import io.trailgate.mapping.Mapping;
import io.trailgate.mapping.Unmatched;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks both databases and, if all is well, prepares them and the home for a new replication. */
final class SetUp {
    private static final String TRAIL = "aa";

    /** A file is read whole at each start, and purged whole. */
    private static final int TRAIL_MEGABYTES = 32;

    private final Home home;
    private final Databases databases;
    private final Request request;
    private final Observer observer;
    private final Pipeline pipeline;
    private final TableSelection selection;
    private final Findings findings = new Findings();
    private List<Route> routes = List.of();
    private List<SchemaStep> steps = List.of();

    SetUp(Home home, Databases databases, Request request, Observer observer) {
        this.home = home;
        this.databases = databases;
        this.request = request;
        this.observer = observer;
        selection = new TableSelection(
                request.tables().isEmpty() ? List.of(TablePattern.ALL) : request.tables(), request.excluded());
        Alias sourceLogin = Alias.of("source");
        Alias targetLogin = Alias.of("target");
        Group extract = draft(Group.Kind.EXTRACT, "EXT1", sourceLogin)
                .with(Group.OUTPUTS, List.of(new Binding(TRAIL, false, TRAIL_MEGABYTES)));
        Group replicat = draft(Group.Kind.REPLICAT, "REP1", targetLogin).with(Group.INPUT, TRAIL);
        pipeline = new Pipeline(
                extract,
                ExtractSettings.plain(extract.name(), sourceLogin, TRAIL, selection),
                request.source(),
                replicat,
                new ReplicatSettings(
                        replicat.name(),
                        targetLogin,
                        Mapping.mirror(request.renames()).maps(),
                        List.of(),
                        Reporting.NONE),
                request.target());
    }

    private static Group draft(Group.Kind kind, String name, Alias login) {
        return Group.create(kind, name)
                .with(Group.PIPELINE, true)
                .with(Group.DRAFT, true)
                .with(Group.LOGIN, Optional.of(login));
    }

    /**
     * Changes nothing unless every check holds.
     *
     * @param takeHome makes the home and locks it
     */
    void run(Runnable takeHome, StopSignal stop) {
        home.requireRoom();
        try (Source source = attempt(() -> databases.source(request.source(), stop));
                Target target = attempt(() -> databases.target(request.target(), stop))) {
            if (source != null) {
                check(source, target);
            }
            if (source == null || target == null || !findings.problems().isEmpty()) {
                throw new ProblemException(findings.problems(), null);
            }
            observer.checked(findings);
            if (!request.dryRun()) {
                takeHome.run();
                prepareOrUndo(source, target);
            }
        }
    }

    private <T> @Nullable T attempt(Supplier<T> open) {
        try {
            return open.get();
        } catch (ProblemException e) {
            findings.problems(e.problems());
            return null;
        }
    }

    private void check(Source source, @Nullable Target target) {
        List<TableDefinition> tables = source.tables(selection);
        findings.problems(Unmatched.patterns(selection.included(), tables));
        findings.problems(Unmatched.patterns(
                request.renames().stream().map(TableMap::source).toList(), tables));
        source.check(pipeline.extract().databaseName(), selection, findings);
        if (target == null || tables.isEmpty()) {
            return;
        }
        routes = pipeline.mapping().routes(tables, target.tableNames());
        checkMerges();
        steps = target.plan(
                pipeline.replicat().databaseName(),
                source,
                routes,
                Mapping.schemaRenames(routes),
                request.filling(),
                findings);
        if (request.filling() != Target.Filling.ADOPT) {
            findings.targetChange("load " + Units.count(tables.size(), "table") + ", which with indexes needs about "
                    + Units.bytes(source.sizeBytes(tables)) + " of disk, and as much again for a while in its log");
        }
        findings.homeNeed(home.folder() + " will hold every change that is not yet applied, and those of the last hour."
                + " Its disk has " + Units.bytes(freeBytes()) + " free.");
    }

    /** Only partitions of one table may share a target. */
    private void checkMerges() {
        Map<TableName, Set<TableName>> families = new TreeMap<>();
        for (Route route : routes) {
            List<TableName> ancestors = route.source().ancestors();
            families.computeIfAbsent(route.target(), target -> new TreeSet<>())
                    .add(ancestors.isEmpty() ? route.source().name() : ancestors.get(ancestors.size() - 1));
        }
        families.forEach((target, sources) -> {
            if (sources.size() > 1) {
                findings.problem(
                        "NAME_TAKEN",
                        Findings.list(sources) + " would all become the target's " + target + ".",
                        "Rename their schemas to different ones, or leave some out with --exclude.");
            }
        });
    }

    private long freeBytes() {
        Path existing = home.folder().toAbsolutePath();
        while (!Files.exists(existing)) {
            existing = requireNonNull(existing.getParent());
        }
        return existing.toFile().getUsableSpace();
    }

    private void prepareOrUndo(Source source, Target target) {
        // Saved first, so that whatever a crash leaves on the databases can be found again.
        pipeline.save(home);
        try {
            prepare(source, target);
        } catch (ProblemException e) {
            try {
                Removal.undo(home, pipeline, databases, false, observer::line, new StopSignal());
                if (Folders.list(home.configFolder()).isEmpty()) {
                    home.erase();
                } else {
                    home.clear(); // it was a deployment's before
                }
            } catch (ProblemException undoing) {
                observer.line(
                        "The unfinished set-up could not be undone. Run the command again, or 'trailgate remove'.");
                e.addSuppressed(undoing);
            }
            throw e;
        }
    }

    private void prepare(Source source, Target target) {
        Source.Registration registration =
                new Registration(home, pipeline.extract()).make(source, selection, observer::line);
        Function<Stream<TableDefinition>, Set<List<Object>>> shapes = tables -> tables.map(table ->
                        List.<Object>of(table.id(), table.name(), table.asText().columns()))
                .collect(Collectors.toSet());
        if (!shapes.apply(registration.tables().stream())
                .equals(shapes.apply(routes.stream().map(Route::source)))) {
            throw new Problem("SCHEMA_CHANGED", "The source's tables changed during set-up.", "Run the command again.")
                    .stop();
        }
        DatabaseIdentity identity = source.identity();
        Csn start = registration.start();
        home.trail(TRAIL)
                .create(pipeline.extract().name(), identity, start, registration.resumeState(), registration.tables());
        CrashPoint.AFTER_TRAIL_CREATED.reached();
        Csn loadedAt = request.filling() == Target.Filling.ADOPT ? start : null;
        target.createStream(
                pipeline.replicat().databaseName(),
                new Checkpoint(identity.toString(), start, 0),
                routes.stream()
                        .map(route -> new LoadMark(
                                route.source().name(),
                                route.target(),
                                "",
                                loadedAt,
                                pipeline.replicat().databaseName()))
                        .toList(),
                steps);
        CrashPoint.AFTER_STREAM_CREATED.reached();
        home.groups().set(pipeline.extract(), Group.DRAFT, false);
        home.groups().set(pipeline.replicat(), Group.DRAFT, false);
        observer.line("Capturing from CSN " + start + ".");
    }
}
