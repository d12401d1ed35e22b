package io.trailgate.server.routes;

import static io.trailgate.admin.Role.ADMINISTRATOR;
import static io.trailgate.admin.Role.OPERATOR;
import static io.trailgate.admin.Role.USER;

import io.trailgate.core.ProblemException;
import io.trailgate.core.settings.Alias;
import io.trailgate.core.settings.Output;
import io.trailgate.deployment.Deployment;
import io.trailgate.deployment.GroupInfo;
import io.trailgate.deployment.home.Binding;
import io.trailgate.deployment.home.Group;
import io.trailgate.deployment.home.Home;
import io.trailgate.deployment.home.Labels;
import io.trailgate.deployment.home.LogFile;
import io.trailgate.deployment.home.ParameterFiles;
import io.trailgate.server.http.Body;
import io.trailgate.server.http.Json;
import io.trailgate.server.http.Reply;
import io.trailgate.server.http.Request;
import io.trailgate.server.http.RouteTable;
import io.trailgate.trail.Location;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** {@code extracts} or {@code replicats}. */
final class GroupRoutes {
    private final Deployment deployment;
    private final Home home;
    private final Family family;

    GroupRoutes(Deployment deployment, Family family) {
        this.deployment = deployment;
        this.family = family;
        home = deployment.home();
    }

    void addTo(RouteTable table) {
        String one = family.resource() + "/{name}";
        String fields = GroupPlan.fields(family);
        table.get(
                family.resource(),
                USER,
                "Lists the groups.",
                request -> Reply.collection(deployment.groups().all(family::holds).stream()
                        .map(group -> request.item(
                                group.name(),
                                "status",
                                Views.status(deployment.groups().info(group))))
                        .toList()));
        table.get(one, USER, "A group.", request -> describe(info(request)));
        table.post(
                one,
                ADMINISTRATOR,
                "Adds a group with its file and trails, registers it, and may start it.",
                fields,
                this::create);
        table.patch(
                one,
                OPERATOR,
                "Changes, starts or stops a group. Its config and targets take Administrator.",
                fields,
                this::change);
        table.delete(
                one,
                ADMINISTRATOR,
                "Stops and deletes a group.",
                request -> Reply.done(new GroupChanges(deployment).delete(group(request))));
        table.get(one + "/info", USER, "Lists what is known of a group.", request -> {
            group(request);
            return request.names(List.of("checkpoints", "reports", "status"));
        });
        table.get(one + "/info/status", USER, "A group's state, lag and position.", request -> status(info(request)));
        table.get(
                one + "/info/checkpoints",
                USER,
                "A group's checkpoints.",
                request -> Views.checkpoints("ogg:" + family.singular() + "Checkpoints", info(request)));
        table.get(
                one + "/info/reports",
                USER,
                "Lists a group's reports and discard file.",
                request -> request.names(reports(group(request)).keySet()));
        table.get(one + "/info/reports/{report}", USER, "A report, or for Operator the discard file.", this::report);
    }

    private Group group(Request request) {
        return family.named(deployment, request.name());
    }

    private GroupInfo info(Request request) {
        return deployment.groups().info(group(request));
    }

    private Reply create(Request request) {
        String name = Labels.group(request.name());
        if (deployment.groups().all(family::holds).stream()
                .anyMatch(group -> group.name().equals(name))) {
            throw Labels.taken("group", name);
        }
        return Reply.created(new GroupChanges(deployment)
                .create(name, GroupPlan.read(home, family, name, request.body(), Optional.empty())));
    }

    private Reply change(Request request) {
        // A file decides what is read and written with the stored credentials.
        if (request.get("config").isGiven() || request.get("targets").isGiven()) {
            request.require(ADMINISTRATOR);
        }
        Group group = group(request);
        GroupPlan plan = GroupPlan.read(home, family, group.name(), request.body(), Optional.of(group));
        String anew = "It cannot be changed. Delete the group, and add it anew.";
        request.get("source")
                .refuseIf(plan.kind() != group.kind() || !plan.input().equals(group.get(Group.INPUT)), anew);
        request.get("checkpoint")
                .refuseIf(
                        plan.checkpointTable().isPresent()
                                && !plan.checkpointTable().equals(group.get(Group.CHECKPOINT_TABLE)),
                        anew);
        request.get("credentials")
                .refuseIf(
                        group.kind() == Group.Kind.EXTRACT
                                && request.get("credentials").isGiven()
                                && group.get(Group.LOGIN).isPresent()
                                && !plan.login().equals(group.get(Group.LOGIN)),
                        anew);
        Body registration = request.get("registration");
        boolean registered = group.get(Group.LOGIN).isPresent();
        registration.refuseIf(
                group.kind() == Group.Kind.EXTRACT
                        && registration.isGiven()
                        && registered
                                == (!registration.isObject()
                                        && registration.text().equalsIgnoreCase("none")),
                "Run REGISTER EXTRACT or UNREGISTER EXTRACT.");
        return Reply.done(new GroupChanges(deployment)
                .change(group, plan, request.get("rollover").flag(false)));
    }

    private Reply describe(GroupInfo info) {
        Group group = info.group();
        String file = ParameterFiles.nameOf(group.name());
        boolean extract = family == Family.EXTRACT;
        Map<String, @Nullable Object> trail = Views.position(group.get(Group.INPUT), new Location(0, 0));
        trail.keySet().retainAll(List.of("name", "path"));
        return Reply.of(
                "ogg:" + family.singular(),
                "description",
                group.get(Group.DESCRIPTION),
                "status",
                Views.status(info),
                "config",
                home.parameters().exists(file) ? FileRoutes.shown(home.parameters(), file) : List.of(),
                "source",
                group.kind() == Group.Kind.EXTRACT ? "tranlogs" : group.kind() == Group.Kind.LOAD ? "tables" : trail,
                "credentials",
                group.get(Group.LOGIN).or(() -> aliasInFile(group)).map(Views::alias),
                "registration",
                group.kind() == Group.Kind.EXTRACT && group.get(Group.LOGIN).isPresent() ? "default" : "none",
                "begin",
                group.get(Group.BEGIN_AFTER)
                        .map(after -> Json.of(
                                "at", Json.of("csn", after.number() + (group.kind() == Group.Kind.EXTRACT ? 0 : 1)))),
                "targets",
                extract ? outputs(info).stream().map(GroupRoutes::target).toList() : Optional.empty(),
                "mode",
                extract ? Optional.empty() : Json.of("type", "nonintegrated", "parallel", false),
                "checkpoint",
                group.get(Group.CHECKPOINT_TABLE).map(table -> Json.of("table", table.toString())),
                "critical",
                group.get(Group.CRITICAL),
                "managedProcessSettings",
                group.get(Group.MANAGEMENT)
                        .<Object>map(ProfileRoutes::describe)
                        .orElse(ProfileRoutes.PREFIX + home.profiles().nameFor(group)),
                "encryptionProfile",
                "LocalWallet",
                "intent",
                "Unidirectional");
    }

    private static Object target(GroupInfo.Written output) {
        Map<String, @Nullable Object> target = Views.written(output);
        target.putAll(Json.of(
                "sizeMB",
                output.binding().megabytes(),
                "remote",
                output.binding().remote()));
        return target;
    }

    /** A load is given its trail by its first run. Until then its file tells. */
    private List<GroupInfo.Written> outputs(GroupInfo info) {
        if (info.group().kind() != Group.Kind.LOAD || !info.outputs().isEmpty()) {
            return info.outputs();
        }
        return outputsInFile(info.group()).stream()
                .map(output -> new GroupInfo.Written(
                        new Binding(
                                output.trail(),
                                output.remote() != null,
                                output.megabytes() > 0 ? output.megabytes() : Binding.DEFAULT_MEGABYTES),
                        new Location(0, 0)))
                .toList();
    }

    private List<Output> outputsInFile(Group extract) {
        return fromFile(() ->
                        home.parameters().extract(extract.name()).settings().outputs())
                .orElse(List.of());
    }

    /** A pump that needs no database has the login of its RMTHOST. */
    private Optional<Alias> aliasInFile(Group group) {
        if (family == Family.REPLICAT) {
            return fromFile(
                    () -> home.parameters().replicat(group.name()).settings().alias());
        }
        return GroupRoutes.<Alias>fromFile(
                        () -> home.parameters().extract(group.name()).settings().alias())
                .or(() -> outputsInFile(group).stream()
                        .flatMap(output -> Optional.ofNullable(output.remote()).map(Output.Remote::login).stream())
                        .findFirst());
    }

    /** A file that is missing or wrong must not hide its group. */
    private static <T> Optional<T> fromFile(Supplier<@Nullable T> reader) {
        try {
            return Optional.ofNullable(reader.get());
        } catch (ProblemException e) {
            return Optional.empty();
        }
    }

    private Reply status(GroupInfo info) {
        return Reply.of(
                "ogg:" + family.singular() + "Status",
                "status",
                Views.status(info),
                "state",
                info.state().name().toLowerCase(Locale.ROOT),
                "detail",
                info.detail(),
                "lag",
                info.lag(),
                "sinceLagReported",
                info.sinceCheckpoint(),
                "lastStarted",
                Views.lastStarted(info),
                "processId",
                Views.processId(info),
                "position",
                switch (info.group().kind()) {
                    case EXTRACT ->
                        info.checkpoint().map(at -> at.csn().number()).orElse(0L);
                    case LOAD ->
                        deployment
                                .groups()
                                .latestRun(info.group())
                                .map(run -> Math.max(run.meter().loadedRows(), info.records()))
                                .orElse(0L);
                    default -> Views.read(info);
                });
    }

    /** By name. As in GoldenGate, the report before the current one is numbered 0. */
    private Map<String, Supplier<List<String>>> reports(Group group) {
        Map<String, Supplier<List<String>>> reports = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        LogFile report = home.report(group);
        report.parts()
                .forEach(part -> reports.putIfAbsent(
                        group.name() + (part == 0 ? "" : Integer.toString(part - 1)) + ".rpt",
                        () -> report.lines(part)));
        reports.put(group.name() + ".dsc", () -> home.discards(group).lines(0));
        return reports;
    }

    private Reply report(Request request) {
        if (request.part("report").equalsIgnoreCase(group(request).name() + ".dsc")) {
            request.require(OPERATOR); // it holds whole rows
        }
        Map<String, Supplier<List<String>>> reports = reports(group(request));
        return Reply.lines(
                "ogg:report",
                Optional.ofNullable(reports.get(request.part("report")))
                        .orElseThrow(() -> Labels.missing("report", request.part("report"), reports.keySet()))
                        .get());
    }
}
