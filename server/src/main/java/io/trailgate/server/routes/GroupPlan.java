package io.trailgate.server.routes;

import io.trailgate.core.TableName;
import io.trailgate.core.settings.Alias;
import io.trailgate.core.settings.ExtractSettings;
import io.trailgate.core.settings.Output;
import io.trailgate.core.settings.ReplicatSettings;
import io.trailgate.deployment.home.Begin;
import io.trailgate.deployment.home.Binding;
import io.trailgate.deployment.home.Group;
import io.trailgate.deployment.home.Home;
import io.trailgate.deployment.home.ParameterFiles;
import io.trailgate.language.Parsed;
import io.trailgate.server.http.Body;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What the body of a POST or PATCH asks of an Extract or a Replicat. It is read and checked whole before anything is
 * changed.
 *
 * @param config the new text of the parameter file
 * @param notices of that text
 * @param input the trail that it reads, or nothing
 * @param outputs the trails that it is to write, if they are to be set
 */
record GroupPlan(
        Group.Kind kind,
        Optional<String> config,
        List<String> notices,
        Optional<Alias> login,
        String input,
        Optional<List<Binding>> outputs,
        Optional<TableName> checkpointTable,
        @Nullable Begin begin,
        UnaryOperator<Group> settings,
        Optional<Boolean> running) {
    private static final String COMMON =
            "config status source begin credentials registration description critical managedProcessSettings encryptionProfile intent";

    static String fields(Family family) {
        return COMMON
                + (family == Family.EXTRACT
                        ? " targets rollover pluginType replicationSlot miningCredentials"
                        : " mode checkpoint synchronized");
    }

    /** The existing group is the one to change, if any. */
    static GroupPlan read(Home home, Family family, String name, Body body, Optional<Group> existing) {
        refuseUnsupported(body);
        Body source = body.get("source");
        boolean keepsSource = existing.isPresent() && !source.isGiven();
        Group.Kind kind = keepsSource
                ? existing.get().kind()
                : family == Family.REPLICAT ? Group.Kind.REPLICAT : extractKind(source);
        boolean readsTrail = kind == Group.Kind.REPLICAT || kind == Group.Kind.PUMP;
        String input = keepsSource
                ? existing.get().get(Group.INPUT)
                : readsTrail ? Values.trail(source.only("name path")) : "";
        Begin given = Values.begin(body.get("begin"), readsTrail);
        // A client that sends back what it got does not mean to move the group.
        Begin begin = given instanceof Begin.After after
                        && existing.flatMap(group -> group.get(Group.BEGIN_AFTER))
                                .filter(old -> old.number() == after.csn().number())
                                .isPresent()
                ? null
                : given;
        body.get("begin")
                .refuseIf(
                        kind == Group.Kind.LOAD && begin != null && !(begin instanceof Begin.Now),
                        "A load reads the tables as they are when it starts. Leave it out.");
        Optional<String> config = body.get("config").map(FileRoutes::storable);
        ParameterFiles files = home.parameters();
        String file = ParameterFiles.nameOf(name);
        // A group may be added before its file is written, and must be stoppable when its file is wrong.
        boolean needsFile = existing.isEmpty()
                || body.get("targets").isGiven()
                || body.get("credentials").isGiven();
        Optional<String> text =
                config.or(() -> needsFile && files.exists(file) ? Optional.of(files.read(file)) : Optional.empty());
        Optional<Alias> login = body.get("credentials").map(Body::alias);
        Optional<Alias> named = Optional.empty();
        Optional<List<Output>> written = Optional.empty();
        List<String> notices = List.of();
        if (text.isPresent() && family == Family.EXTRACT) {
            Parsed<ExtractSettings> parsed = files.extract(name, text.get());
            named = Optional.ofNullable(parsed.settings().alias());
            written = Optional.of(parsed.settings().outputs());
            notices = parsed.notices();
        } else if (text.isPresent()) {
            Parsed<ReplicatSettings> parsed = files.replicat(name, text.get());
            named = Optional.of(parsed.settings().alias());
            notices = parsed.notices();
        }
        if (kind != Group.Kind.EXTRACT && login.isPresent() && named.isPresent() && !login.equals(named)) {
            throw ParameterFiles.mismatch(
                    name,
                    "says USERIDALIAS " + named.get() + ", and the credentials are " + login.get(),
                    "Name the same in both.");
        }
        login = login.isPresent() ? login : named;
        if (kind != Group.Kind.PUMP) {
            login.ifPresent(home.credentials()::get);
        }
        return new GroupPlan(
                kind,
                config,
                notices,
                login,
                input,
                kind == Group.Kind.LOAD ? Optional.empty() : outputs(name, body.get("targets"), written, existing),
                body.get("checkpoint").only("table").get("table").map(Values::table),
                begin,
                Values.settings(body, home.profiles()),
                Values.running(body.get("status")));
    }

    private static Group.Kind extractKind(Body source) {
        if (!source.isObject()) {
            return source.choice("tranlogs", "tables").equals("tables") ? Group.Kind.LOAD : Group.Kind.EXTRACT;
        }
        if (!source.get("tranlogs").isGiven()) {
            return Group.Kind.PUMP;
        }
        source.only("tranlogs").get("tranlogs").word("integrated", "classic");
        return Group.Kind.EXTRACT;
    }

    /** The file says which trails, and the targets may say their sizes. */
    private static Optional<List<Binding>> outputs(
            String name, Body targets, Optional<List<Output>> written, Optional<Group> existing) {
        Map<String, Binding> bound = new LinkedHashMap<>();
        List<Binding> before = existing.map(group -> group.get(Group.OUTPUTS)).orElse(List.of());
        for (Output output : written.orElse(List.of())) {
            int size = before.stream()
                    .filter(old -> old.trail().equals(output.trail()))
                    .map(Binding::megabytes)
                    .findFirst()
                    .orElse(Binding.DEFAULT_MEGABYTES);
            bound.put(
                    output.trail(),
                    new Binding(
                            output.trail(),
                            output.remote() != null,
                            output.megabytes() > 0 ? output.megabytes() : size));
        }
        for (Body target : targets.items()) {
            String trail = Values.trail(target.only("name path sizeMB remote sequenceLength sequence offset"));
            target.get("sequenceLength").choice("9");
            for (String field : List.of("sequence", "offset")) {
                target.get(field)
                        .refuseIf(
                                existing.isEmpty() && target.get(field).count(0) > 0,
                                "A trail begins with its first file. Leave it out.");
            }
            if (written.isPresent() && !bound.containsKey(trail)) {
                throw ParameterFiles.mismatch(
                        name, "does not name the target " + trail, "Name the same trails in both.");
            }
            Binding known = bound.getOrDefault(
                    trail, new Binding(trail, target.get("remote").flag(false), Binding.DEFAULT_MEGABYTES));
            bound.put(
                    trail,
                    new Binding(trail, known.remote(), target.get("sizeMB").count(known.megabytes())));
        }
        return written.isPresent() || targets.isGiven() ? Optional.of(List.copyOf(bound.values())) : Optional.empty();
    }

    private static void refuseUnsupported(Body body) {
        body.get("intent").choice("Unidirectional");
        body.get("pluginType").choice("pgoutput");
        body.get("replicationSlot").refuse("Trailgate names its slots itself. Leave it out.");
        body.get("miningCredentials").refuse("Trailgate reads the source itself. Leave it out.");
        body.get("synchronized")
                .refuseIf(
                        body.get("synchronized").flag(false), "A Replicat always stops at one position. Leave it out.");
        // All modes apply the same transactions in the same order, and Trailgate has one applier for them.
        body.get("mode").only("type parallel").get("type").choice("nonintegrated", "integrated", "coordinated");
        body.get("mode").get("parallel").flag(false);
        Body registration = body.get("registration");
        if (registration.isObject()) {
            registration.only("containers optimized replace csn share");
            registration.get("csn").refuse("A registration begins now. Leave it out.");
            registration
                    .get("share")
                    .refuseIf(
                            !registration.get("share").text("false").matches("(?i)false|true|none|automatic"),
                            "Each Extract has its own registration. Leave it out.");
            registration
                    .get("containers")
                    .refuseIf(
                            registration.get("containers").items().size() > 1,
                            "An Extract captures the database of its credential. Add one for each.");
        } else {
            registration.choice("none", "default");
        }
    }
}
