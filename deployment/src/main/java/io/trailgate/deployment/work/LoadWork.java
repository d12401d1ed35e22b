package io.trailgate.deployment.work;

import io.trailgate.core.Csn;
import io.trailgate.core.DatabaseIdentity;
import io.trailgate.core.Folders;
import io.trailgate.core.TableDefinition;
import io.trailgate.core.Units;
import io.trailgate.core.connector.Snapshot;
import io.trailgate.core.connector.Source;
import io.trailgate.core.settings.Alias;
import io.trailgate.core.settings.ExtractSettings;
import io.trailgate.core.settings.Output;
import io.trailgate.core.settings.Reporting;
import io.trailgate.deployment.home.Binding;
import io.trailgate.deployment.home.Group;
import io.trailgate.deployment.home.Message;
import io.trailgate.engine.Meter;
import io.trailgate.engine.capture.LoadExtract;
import io.trailgate.trail.Trail;
import io.trailgate.trail.TrailHeader;
import java.util.List;

/** An Extract that reads tables once. If it is cut short, it starts over from a new snapshot. */
final class LoadWork implements Work {
    private final Site site;
    private final Group group;
    private final ExtractPlan plan;
    private final Alias login;

    LoadWork(Site site, Group group) {
        this.site = site;
        this.group = group;
        plan = ExtractPlan.read(site, group);
        login = plan.login();
        plan.settings().outputs().forEach(this::requireReplaceable);
        site.home()
                .groups()
                .set(
                        group,
                        Group.OUTPUTS,
                        plan.settings().outputs().stream()
                                .map(LoadWork::binding)
                                .toList());
    }

    private static Binding binding(Output output) {
        return new Binding(
                output.trail(), false, output.megabytes() == 0 ? Binding.DEFAULT_MEGABYTES : output.megabytes());
    }

    private void requireReplaceable(Output output) {
        Trail trail = site.home().trail(output.trail());
        if (trail.exists() && !trail.header().load()) {
            throw plan.mismatch(
                    "names trail " + output.trail() + ", which holds changes", "Give the load a trail of its own.");
        }
        trail.recover();
        if (!output.purge()
                && trail.end()
                        .filter(end -> end.csn().equals(TrailHeader.LOAD_END))
                        .isPresent()) {
            throw plan.mismatch(
                    "names trail " + output.trail() + ", which holds a complete load",
                    "To replace it, add PURGE to EXTFILE.");
        }
    }

    @Override
    public void run(Supervisor supervisor) {
        supervisor.persist(connected -> {
            Meter meter = supervisor.meter();
            try (Source source = site.source(group, login, supervisor.signal())) {
                List<TableDefinition> tables = source.loadable(plan.settings().tables());
                plan.requireMatches(tables);
                meter.running("taking a snapshot");
                try (Snapshot snapshot = source.snapshotForLoad(tables, meter::report);
                        Writers writers = new Writers()) {
                    List<TrailHeader.Coverage> coverage = tables.stream()
                            .map(table -> new TrailHeader.Coverage(table, restrictionOf(table), snapshot.csn()))
                            .toList();
                    plan.settings().outputs().forEach(output -> replace(output, source.identity(), coverage, writers));
                    announce(supervisor.report(), source.identity(), snapshot.csn());
                    meter.reached(snapshot.csn());
                    meter.statistics().clear();
                    connected.run();
                    new LoadExtract(
                                    writers.outlets(tables, meter.statistics()),
                                    Folders.create(Registration.spoolFolder(site.home(), group)),
                                    meter)
                            .run(snapshot, coverage, site.options().jobs());
                }
            }
            meter.report("The load is complete: " + Units.count(meter.loadedRows(), "row") + ".");
        });
        if (!supervisor.meter().complete()) {
            supervisor.meter().report("Warning: The load is not complete. The next start begins it again.");
        }
    }

    private String restrictionOf(TableDefinition table) {
        List<String> given = plan.settings().restrictions().stream()
                .filter(restriction -> restriction.tables().covers(table.name(), table.ancestors()))
                .map(ExtractSettings.Restriction::sql)
                .distinct()
                .toList();
        if (given.size() > 1) {
            throw plan.mismatch("gives " + table.name() + " more than one SQLPREDICATE", "Keep one.");
        }
        return given.isEmpty() ? "" : given.get(0);
    }

    private void replace(Output output, DatabaseIdentity source, List<TrailHeader.Coverage> coverage, Writers writers) {
        Trail trail = site.home().trail(output.trail());
        trail.erase();
        trail.encrypt(output.encrypted());
        trail.create(TrailHeader.first(group.name(), source, new Csn(0), "", plan.share(output, coverage), true));
        writers.open(output.trail(), trail, binding(output).megabytes());
    }

    private static void announce(Report report, DatabaseIdentity source, Csn csn) {
        report.record(Message.info(
                "OGG-05378",
                "The load reads database '" + source.container() + "' in one snapshot, at LSN " + csn + "."));
        report.record(Message.info(
                "OGG-05379",
                "Changes follow on from LSN " + csn + " (SCN " + Long.toUnsignedString(csn.number())
                        + "). Replicats skip the earlier ones by themselves."
                        + " To keep those out of the trail too: ALTER EXTRACT <name> LSN " + csn));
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
