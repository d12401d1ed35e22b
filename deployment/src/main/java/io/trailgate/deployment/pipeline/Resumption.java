package io.trailgate.deployment.pipeline;

import io.trailgate.core.DatabaseUrl;
import io.trailgate.core.Findings;
import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import io.trailgate.core.StopSignal;
import io.trailgate.core.TableDefinition;
import io.trailgate.core.TableName;
import io.trailgate.core.connector.Source;
import io.trailgate.core.connector.Target;
import io.trailgate.core.settings.ExtractSettings;
import io.trailgate.core.settings.TableSelection;
import io.trailgate.deployment.home.Credential;
import io.trailgate.deployment.home.Databases;
import io.trailgate.deployment.home.Home;
import io.trailgate.deployment.home.ParameterFiles;
import io.trailgate.engine.capture.Extract;
import io.trailgate.language.ParameterText;
import io.trailgate.trail.TrailHeader;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Squares a repeated {@code replicate} with the replication that its home already holds. */
final class Resumption {
    private final Home home;
    private final Pipeline pipeline;
    private final Databases databases;
    private final Request request;
    private final StopSignal stop;

    Resumption(Home home, Pipeline pipeline, Databases databases, Request request, StopSignal stop) {
        this.home = home;
        this.pipeline = pipeline;
        this.databases = databases;
        this.request = request;
        this.stop = stop;
    }

    /** A new address or selection is stored only once it is known to lead to the same databases and tables. */
    void run() {
        if (!request.renames().isEmpty() && !pipeline.replicatSettings().maps().containsAll(request.renames())) {
            throw differs("renames other schemas");
        }
        DatabaseUrl source = effective(Databases.Side.SOURCE, request.source(), pipeline.source());
        DatabaseUrl target = effective(Databases.Side.TARGET, request.target(), pipeline.target());
        ExtractSettings before = pipeline.extractSettings();
        TableSelection selection = new TableSelection(
                request.tables().isEmpty() ? before.tables().included() : request.tables(),
                Stream.concat(before.tables().excluded().stream(), request.excluded().stream())
                        .distinct()
                        .toList());
        boolean reselected = !selection.equals(before.tables());
        if (request.dryRun() || reselected || !source.equals(pipeline.source())) {
            checkSource(source, selection, reselected);
        }
        if (request.dryRun() || !target.equals(pipeline.target())) {
            checkTarget(target);
        }
        if (request.dryRun()) {
            return;
        }
        if (!source.equals(pipeline.source()) || !target.equals(pipeline.target())) {
            home.credentials().putOwn(pipeline.sourceLogin(), Credential.of(source));
            home.credentials().putOwn(pipeline.replicatSettings().alias(), Credential.of(target));
        }
        if (reselected) {
            home.parameters()
                    .write(
                            ParameterFiles.nameOf(before.name()),
                            ParameterText.of(ExtractSettings.plain(
                                    before.name(), pipeline.sourceLogin(), pipeline.trail(), selection)));
        }
    }

    /** The same address without a password means the stored one. */
    private DatabaseUrl effective(Databases.Side side, DatabaseUrl given, DatabaseUrl stored) {
        return given.toString().equals(stored.toString()) && !databases.hasPassword(side, given) ? stored : given;
    }

    private void checkSource(DatabaseUrl url, TableSelection selection, boolean reselected) {
        TrailHeader trail = home.trail(pipeline.trail()).header();
        try (Source source = databases.source(url, stop)) {
            Extract.requireSameSource(source, trail);
            if (reselected && !names(source.tables(selection)).equals(names(trail.definitions()))) {
                throw differs("carries other tables (" + Findings.list(names(trail.definitions())) + ")");
            }
        }
    }

    private static Set<TableName> names(List<TableDefinition> tables) {
        return tables.stream().map(TableDefinition::name).collect(Collectors.toCollection(TreeSet::new));
    }

    private void checkTarget(DatabaseUrl url) {
        try (Target target = databases.target(url, stop)) {
            if (target.checkpoint(pipeline.replicat().databaseName()).isEmpty()) {
                throw differs("has another target (" + pipeline.target() + ")");
            }
        }
    }

    private ProblemException differs(String how) {
        return new Problem(
                        "OTHER_REPLICATION",
                        "The replication in " + home.folder() + " " + how + " than this command asks for.",
                        "Repeat the first command to resume it. For a second replication, give another --home;"
                                + " to replace this one, run 'trailgate remove' first.")
                .stop();
    }
}
