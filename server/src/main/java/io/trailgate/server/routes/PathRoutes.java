package io.trailgate.server.routes;

import static io.trailgate.admin.Role.ADMINISTRATOR;
import static io.trailgate.admin.Role.OPERATOR;
import static io.trailgate.admin.Role.USER;

import io.trailgate.core.ProblemException;
import io.trailgate.core.settings.Alias;
import io.trailgate.core.settings.TablePattern;
import io.trailgate.deployment.Deployment;
import io.trailgate.deployment.GroupInfo;
import io.trailgate.deployment.Groups;
import io.trailgate.deployment.Paths;
import io.trailgate.deployment.home.Begin;
import io.trailgate.deployment.home.Bookmark;
import io.trailgate.deployment.home.Group;
import io.trailgate.deployment.home.Message;
import io.trailgate.server.http.Body;
import io.trailgate.server.http.Json;
import io.trailgate.server.http.Reply;
import io.trailgate.server.http.Request;
import io.trailgate.server.http.RouteTable;
import io.trailgate.trail.Trail;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** {@code sources}, the sending ends of paths, or {@code targets}, the receiving ends. */
final class PathRoutes {
    private static final String FIELDS =
            "name description status source target begin critical managedProcessSettings encryptionProfile targetInitiated options ruleset tables excludedTables";

    private static final String TUNING = "autoRestart checkpointFrequency eofDelay eofDelayCSecs network streaming";

    private final Deployment deployment;
    private final Groups groups;
    private final Group.Kind kind;
    private final boolean sends;

    PathRoutes(Deployment deployment, Group.Kind kind) {
        this.deployment = deployment;
        this.kind = kind;
        groups = deployment.groups();
        sends = kind == Group.Kind.DISTPATH;
    }

    void addTo(RouteTable table) {
        String all = sends ? "sources" : "targets";
        String one = all + "/{name}";
        table.get(
                all,
                USER,
                "Lists the paths. As a WebSocket with ?trail=, for Operator, it carries one.",
                request -> Reply.collection(groups.all(kind::equals).stream()
                        .map(path -> request.item(path.name(), "status", Views.status(groups.info(path))))
                        .toList()));
        table.get(one, USER, "A path.", request -> describe(info(request)));
        table.post(one, ADMINISTRATOR, "Adds a path, and may start it.", FIELDS, this::create);
        table.patch(
                one, OPERATOR, "Changes, starts or stops a path. Its ends take Administrator.", FIELDS, this::change);
        table.delete(one, ADMINISTRATOR, "Stops and deletes a path.", "distpath", request -> {
            request.get("distpath").choice(request.name());
            return Reply.done(new GroupChanges(deployment).delete(path(request)));
        });
        table.get(one + "/info", USER, "A path's state and lag.", request -> status(info(request)));
        table.get(
                one + "/checkpoints",
                USER,
                "A path's positions.",
                request -> Views.checkpoints("ogg:distPathCheckpoints", info(request)));
        for (String counts : List.of("/stats", "/progress")) {
            table.get(one + counts, USER, "What a path has carried in its latest run.", request -> {
                GroupInfo info = info(request);
                return Reply.of(
                        "ogg:distPathStats",
                        "bytes",
                        info.bytes(),
                        "records",
                        info.records(),
                        "csn",
                        info.checkpoint().map(Bookmark::csn));
            });
        }
    }

    private Group path(Request request) {
        return groups.named("Path", kind::equals, request.name());
    }

    private GroupInfo info(Request request) {
        return groups.info(path(request));
    }

    private Reply create(Request request) {
        UnaryOperator<Group> settings = settings(request);
        boolean running = Values.running(request.get("status")).orElse(false);
        Paths.Definition blank = new Paths.Definition("", "", Optional.empty(), List.of(), List.of(), false);
        Group path = groups.alter(
                deployment
                        .paths()
                        .add(
                                kind,
                                request.name(),
                                definition(request, blank),
                                Values.begin(request.get("begin"), true)),
                settings);
        List<Message> messages = new ArrayList<>(List.of(deployment.announce(Message.info(path + " added."))));
        messages.addAll(notices(request));
        try {
            messages.addAll(running ? groups.start(path) : List.of());
        } catch (ProblemException e) {
            groups.delete(path, false);
            throw e;
        }
        return Reply.created(messages);
    }

    private Reply change(Request request) {
        // Whoever chooses the other end is sent the trail, and a stored password.
        if (request.get("source").isGiven() || request.get("target").isGiven()) {
            request.require(ADMINISTRATOR);
        }
        Group path = path(request);
        UnaryOperator<Group> settings = settings(request);
        Optional<Boolean> running = Values.running(request.get("status"));
        Paths.Definition definition = definition(request, Paths.Definition.of(path));
        Begin begin = Values.begin(request.get("begin"), true);
        List<Message> messages = new ArrayList<>(running.equals(Optional.of(false)) ? groups.stop(path) : List.of());
        if (begin != null || !definition.equals(Paths.Definition.of(path))) {
            deployment.paths().alter(path, definition, begin);
        }
        Group changed = groups.alter(path, settings);
        messages.addAll(notices(request));
        messages.addAll(running.orElse(false) ? groups.start(changed) : List.of());
        return Reply.done(messages);
    }

    private UnaryOperator<Group> settings(Request request) {
        request.get("name").choice(request.name());
        request.get("targetInitiated").choice(Boolean.toString(!sends));
        Optional<Boolean> critical = request.get("options")
                .only("critical " + TUNING)
                .get("critical")
                .map(flag -> flag.flag(false));
        UnaryOperator<Group> common =
                Values.settings(request.body(), deployment.home().profiles());
        return path -> common.apply(path.with(Group.CRITICAL, critical.orElse(path.get(Group.CRITICAL))));
    }

    private static List<Message> notices(Request request) {
        List<String> idle = request.get("options").fields().stream()
                .filter(field -> !field.equals("critical"))
                .toList();
        return idle.isEmpty()
                ? List.of()
                : List.of(Message.info("These options have no effect: " + String.join(", ", idle)
                        + ". A path tunes its link and dials again by itself."));
    }

    private Paths.Definition definition(Request request, Paths.Definition old) {
        Optional<Alias> login = old.login();
        boolean compress = old.compress();
        for (Body end : List.of(request.get("source"), request.get("target"))) {
            end.only("uri authenticationMethod details");
            Body method = end.get("authenticationMethod");
            method.refuseIf(
                    method.isGiven()
                            && (!method.isObject() || method.get("certificate").isGiven()),
                    "A path logs in with a password. Give domain and alias.");
            login = method.isGiven() ? Optional.of(method.alias()) : login;
            Body details = end.get("details").only("trail compression encryption");
            // A path keeps the files as the Extract rolled them.
            details.get("trail").only("seqLength sizeMB").get("seqLength").choice("9");
            Body encryption = details.get("encryption").only("algorithm keyname");
            encryption.refuseIf(
                    !encryption.get("algorithm").text("NONE").equalsIgnoreCase("NONE"),
                    "Write ENCRYPTTRAIL in the Extract's file, and use wss://.");
            compress = details.get("compression")
                    .only("enabled threshold")
                    .get("enabled")
                    .flag(compress);
        }
        Body rules = request.get("ruleset");
        rules.refuseIf(
                rules.isGiven()
                        && (request.get("tables").isGiven()
                                || request.get("excludedTables").isGiven()),
                "Give either it, or tables and excludedTables.");
        Ruleset filter = rules.map(Ruleset::read)
                .orElseGet(() -> new Ruleset(
                        tables(request.get("tables"), old.tables()),
                        tables(request.get("excludedTables"), old.excluded())));
        return new Paths.Definition(
                uri(request.get("source"), old.sourceUri()),
                uri(request.get("target"), old.targetUri()),
                login,
                filter.included(),
                filter.excluded(),
                compress);
    }

    private static String uri(Body end, String old) {
        return end.get("uri").text(old);
    }

    private static List<TablePattern> tables(Body names, List<TablePattern> old) {
        return names.isGiven()
                ? names.items().stream()
                        .flatMap(name -> Values.tables(name).stream())
                        .toList()
                : old;
    }

    private Reply describe(GroupInfo info) {
        Group path = info.group();
        Optional<Object> login = path.get(Group.LOGIN).map(Views::alias);
        return Reply.of(
                "ogg:distPath",
                "name",
                path.name(),
                "description",
                path.get(Group.DESCRIPTION),
                "status",
                Views.status(info),
                "targetInitiated",
                sends == path.isPassive(),
                "critical",
                path.get(Group.CRITICAL),
                "source",
                Json.of("uri", path.get(Group.SOURCE_URI), "authenticationMethod", login.filter(alias -> !sends)),
                "target",
                Json.of(
                        "uri",
                        path.get(Group.TARGET_URI),
                        "authenticationMethod",
                        login.filter(alias -> sends),
                        "details",
                        Json.of("compression", Json.of("enabled", path.get(Group.COMPRESS)))),
                "tables",
                path.get(Group.TABLES).stream().map(TablePattern::toString).toList(),
                "excludedTables",
                path.get(Group.EXCLUDED).stream().map(TablePattern::toString).toList());
    }

    private Reply status(GroupInfo info) {
        String input = info.group().get(Group.INPUT);
        // Scripts take a lag of 0 to mean that all is sent.
        boolean behind = sends
                && !deployment
                        .trails()
                        .info(input)
                        .end()
                        .map(Trail.End::csn)
                        .map(end -> info.checkpoint()
                                .filter(at -> !end.isAfter(at.csn()))
                                .isPresent())
                        .orElse(true);
        return Reply.of(
                "ogg:distPathInfo",
                "status",
                Views.status(info),
                "state",
                info.state().name().toLowerCase(Locale.ROOT),
                "detail",
                info.detail(),
                "lag",
                Math.max(info.lag().toSeconds(), behind ? 1 : 0),
                "sinceLagReported",
                info.sinceCheckpoint(),
                "lastStarted",
                Views.lastStarted(info),
                "processId",
                Views.processId(info),
                "sourceExtractName",
                deployment.home().groups().writerOf(input).map(Group::name).orElse(""));
    }
}
