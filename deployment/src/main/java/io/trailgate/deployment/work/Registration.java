package io.trailgate.deployment.work;

import io.trailgate.core.CrashPoint;
import io.trailgate.core.Csn;
import io.trailgate.core.Findings;
import io.trailgate.core.Folders;
import io.trailgate.core.Problem;
import io.trailgate.core.TableDefinition;
import io.trailgate.core.connector.CaptureRequest;
import io.trailgate.core.connector.Source;
import io.trailgate.core.settings.TablePattern;
import io.trailgate.core.settings.TableSelection;
import io.trailgate.deployment.home.Group;
import io.trailgate.deployment.home.GroupFiles;
import io.trailgate.deployment.home.Home;
import io.trailgate.engine.capture.Extract;
import io.trailgate.trail.Trail;
import io.trailgate.trail.TrailHeader;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * What an Extract has asked its source to keep: which tables, from when each is whole, and the connector's state. It is
 * stored as the header of an empty trail, since an Extract may be registered before it has trails of its own.
 */
public final class Registration {
    private final Home home;
    private final Group extract;
    private final Trail file;

    public Registration(Home home, Group extract) {
        this.home = home;
        this.extract = extract;
        file = new Trail(home.workFolder(extract), "registration");
    }

    public boolean exists() {
        return file.exists();
    }

    public TrailHeader header() {
        if (!exists()) {
            throw new Problem(
                            Problem.WRONG_STATE,
                            extract + " is not registered, so its source keeps no log for it.",
                            "Run DBLOGIN, and REGISTER EXTRACT " + extract.name() + " DATABASE.")
                    .stop();
        }
        return file.header();
    }

    public Source.Registration make(Source source, TableSelection selection, Consumer<String> report) {
        Instant asked = Instant.now();
        Source.Registration made = source.register(extract.databaseName(), selection, report);
        CrashPoint.AFTER_SOURCE_PREPARED.reached();
        home.groups().set(extract, Group.REGISTERED, Optional.of(asked));
        file.create(extract.name(), source.identity(), made.start(), made.resumeState(), made.tables());
        return made;
    }

    public void withdraw(Source source, Consumer<String> report) {
        if (exists()) {
            Extract.requireSameSource(source, header());
        }
        source.unregister(extract.databaseName(), report);
        file.erase();
        home.groups().set(extract, Group.REGISTERED, Optional.empty());
    }

    CaptureRequest request(TableSelection selection, Csn after) {
        TrailHeader now = header();
        return new CaptureRequest(
                extract.databaseName(),
                selection,
                now.definitions(),
                after,
                now.resumeState(),
                Folders.create(spoolFolder(home, extract)));
    }

    static Path spoolFolder(Home home, Group extract) {
        return home.workFolder(extract).resolve("spool");
    }

    void remember(String resumeState) {
        TrailHeader now = header();
        if (!resumeState.equals(now.resumeState())) {
            store(now, resumeState, now.tables());
        }
    }

    /** Follows the parameter file. A table that was dropped or renamed stays, and so stops the Extract. */
    void reselect(Source source, TableSelection selection, Csn position, Consumer<String> report) {
        TrailHeader before = header();
        Map<Long, TrailHeader.Coverage> registered = new HashMap<>();
        before.tables().forEach(each -> registered.put(each.table().id(), each));
        GroupFiles groups = home.groups();
        if (!groups.current(extract).get(Group.RESELECTING)) {
            if (!differs(source, selection, before.definitions())) {
                return;
            }
            requireIntact(source, selection, position);
            groups.set(extract, Group.RESELECTING, true);
        }
        Source.Registration now = source.reselect(request(selection, position), selection, report);
        List<TrailHeader.Coverage> tables = new ArrayList<>();
        for (TableDefinition table : now.tables()) {
            TrailHeader.Coverage was = registered.remove(table.id());
            if (was == null) {
                report.accept("Capturing " + table.name() + " from after CSN " + now.start() + ".");
            }
            tables.add(new TrailHeader.Coverage(table, "", was == null ? now.start() : was.after()));
        }
        if (!registered.isEmpty()) {
            report.accept("Not capturing "
                    + Findings.list(registered.values().stream()
                            .map(each -> each.table().name())
                            .sorted()
                            .toList()) + ".");
        }
        store(before, now.resumeState(), tables);
        groups.set(extract, Group.RESELECTING, false);
    }

    /** No table joins what {@code replicate} runs, since nothing would load it. */
    private boolean differs(Source source, TableSelection selection, List<TableDefinition> registered) {
        Set<Long> ids = registered.stream().map(TableDefinition::id).collect(Collectors.toSet());
        return !extract.get(Group.PIPELINE)
                && (registered.stream().anyMatch(table -> !selection.selects(table.name(), table.ancestors()))
                        || source.tables(selection).stream().anyMatch(table -> !ids.contains(table.id())));
    }

    /** Changing the tables would cover up what has happened to those that stay. */
    private void requireIntact(Source source, TableSelection selection, Csn position) {
        CaptureRequest all = request(selection, position);
        List<TableDefinition> staying = all.tables().stream()
                .filter(table -> selection.selects(table.name(), table.ancestors()))
                .toList();
        TableSelection exactly = new TableSelection(
                staying.stream().map(table -> TablePattern.exact(table.name())).toList(), List.of());
        Set<Long> live = source.tables(TableSelection.ALL).stream()
                .map(TableDefinition::id)
                .collect(Collectors.toSet());
        // Dropping a table changes the source's list of them too, and leaving that table out is how a user goes on.
        boolean explained = all.tables().stream().anyMatch(table -> !live.contains(table.id()));
        source.drift(new CaptureRequest(
                        all.capture(), exactly, staying, position, all.resumeState(), all.spoolFolder()))
                .filter(drift -> !drift.seenInStream()
                        && !(explained && drift.problem().code().equals("PUBLICATION_CHANGED")))
                .ifPresent(drift -> {
                    throw drift.problem().stop();
                });
    }

    private void store(TrailHeader before, String resumeState, List<TrailHeader.Coverage> tables) {
        file.create(TrailHeader.first(extract.name(), before.source(), before.after(), resumeState, tables, false));
    }
}
