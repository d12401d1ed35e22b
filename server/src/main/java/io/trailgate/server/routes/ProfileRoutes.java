package io.trailgate.server.routes;

import static io.trailgate.admin.Role.ADMINISTRATOR;
import static io.trailgate.admin.Role.USER;

import io.trailgate.deployment.home.Labels;
import io.trailgate.deployment.home.Management;
import io.trailgate.deployment.home.Profiles;
import io.trailgate.server.http.Body;
import io.trailgate.server.http.Json;
import io.trailgate.server.http.Reply;
import io.trailgate.server.http.Request;
import io.trailgate.server.http.RouteTable;
import java.util.List;

/** Managed process profiles, which GoldenGate keeps as typed values of its configuration. */
final class ProfileRoutes {
    static final String PREFIX = "ogg:managedProcessSettings:";

    private static final String SETTINGS = "ogg:managedProcessSettings";
    private static final String DESCRIPTION = "ogg:configDataDescription";
    private static final String ONE = "config/types/{type}/values/{name}";
    private static final String SETTINGS_FIELDS = "autoStart autoRestart";
    private static final String DESCRIPTION_FIELDS = "description isDefault";

    private final Profiles profiles;

    ProfileRoutes(Profiles profiles) {
        this.profiles = profiles;
    }

    void addTo(RouteTable table) {
        String fields = SETTINGS_FIELDS + " " + DESCRIPTION_FIELDS;
        table.get(
                "config/types",
                USER,
                "Lists the types of values.",
                request -> request.names(List.of(DESCRIPTION, SETTINGS)));
        table.get("config/types/{type}/values", USER, "Lists the profiles.", request -> {
            isSettings(request);
            return request.names(
                    profiles.all().keySet().stream().map(name -> PREFIX + name).toList());
        });
        table.get(ONE, USER, "A profile, or whether it is the default.", request -> {
            String name = shortName(request.name());
            Management settings = profiles.get(name);
            return isSettings(request)
                    ? new Reply(200, List.of(), describe(settings))
                    : Reply.of(DESCRIPTION, "isDefault", profiles.defaultName().equals(name));
        });
        table.post(
                ONE,
                ADMINISTRATOR,
                "Adds a profile, or makes it the default.",
                fields,
                request -> Reply.created(write(request, false)));
        table.put(
                ONE,
                ADMINISTRATOR,
                "Replaces a profile, or makes it the default.",
                fields,
                request -> Reply.done(write(request, true)));
        table.delete(ONE, ADMINISTRATOR, "Deletes a profile, or ends its being the default.", request -> {
            if (isSettings(request)) {
                profiles.delete(shortName(request.name()));
            } else {
                setDefault(shortName(request.name()), false);
            }
            return Reply.done(request.name() + " deleted.");
        });
    }

    private static boolean isSettings(Request request) {
        String type = request.part("type");
        if (!type.equals(SETTINGS) && !type.equals(DESCRIPTION)) {
            throw Labels.missing("type", type, List.of(SETTINGS, DESCRIPTION));
        }
        return type.equals(SETTINGS);
    }

    private String write(Request request, boolean replace) {
        String name = shortName(request.name());
        if (!isSettings(request)) {
            setDefault(
                    name,
                    request.body()
                            .only(DESCRIPTION_FIELDS)
                            .get("isDefault")
                            .flag(profiles.defaultName().equals(name)));
        } else if (replace) {
            profiles.put(name, management(request.body()));
        } else {
            profiles.add(name, management(request.body()));
        }
        return "Profile " + name + " saved.";
    }

    private void setDefault(String name, boolean is) {
        profiles.get(name);
        if (is || profiles.defaultName().equals(name)) {
            profiles.makeDefault(is ? name : Profiles.BUILT_IN);
        }
    }

    static String shortName(String name) {
        return name.startsWith(PREFIX) ? name.substring(PREFIX.length()) : name;
    }

    static Management management(Body body) {
        Body start = body.only(SETTINGS_FIELDS).get("autoStart").only("enabled delay");
        Body restart = body.get("autoRestart").only("enabled retries delay window onSuccess disableOnFailure");
        restart.get("onSuccess")
                .refuseIf(
                        restart.get("onSuccess").flag(false),
                        "A group that ends by itself has done its work. Give false.");
        Management none = Management.NONE;
        return new Management(
                start.get("enabled").flag(none.autoStart()),
                start.get("delay").seconds(none.startDelay()),
                restart.get("enabled").flag(none.autoRestart()),
                restart.get("retries").count(none.retries()),
                restart.get("delay").seconds(none.restartDelay()),
                restart.get("window").seconds(none.window()),
                restart.get("disableOnFailure").flag(none.disableOnFailure()));
    }

    static Object describe(Management settings) {
        return Json.of(
                "$schema",
                SETTINGS,
                "autoStart",
                Json.of("enabled", settings.autoStart(), "delay", settings.startDelay()),
                "autoRestart",
                Json.of(
                        "enabled",
                        settings.autoRestart(),
                        "retries",
                        settings.retries(),
                        "delay",
                        settings.restartDelay(),
                        "window",
                        settings.window(),
                        "onSuccess",
                        false,
                        "disableOnFailure",
                        settings.disableOnFailure()));
    }
}
