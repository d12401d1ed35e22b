package io.trailgate.server.routes;

import static io.trailgate.admin.Role.ADMINISTRATOR;
import static io.trailgate.admin.Role.USER;

import io.trailgate.core.Problem;
import io.trailgate.deployment.home.Labels;
import io.trailgate.deployment.home.Message;
import io.trailgate.deployment.home.ParameterFiles;
import io.trailgate.language.ParameterText;
import io.trailgate.server.http.Body;
import io.trailgate.server.http.Reply;
import io.trailgate.server.http.Request;
import io.trailgate.server.http.RouteTable;
import java.util.Arrays;
import java.util.List;

/** {@code config/files}: parameter files, {@code GLOBALS} and what they include. */
final class FileRoutes {
    private static final String FILE = "config/files/{name}";

    private final ParameterFiles files;

    FileRoutes(ParameterFiles files) {
        this.files = files;
    }

    void addTo(RouteTable table) {
        table.get("config/files", USER, "Lists the parameter files.", request -> request.names(files.names()));
        table.get(FILE, USER, "A parameter file.", request -> Reply.lines("ogg:config", shown(files, request.name())));
        table.post(FILE, ADMINISTRATOR, "Adds a parameter file.", "lines", request -> write(request, false));
        table.put(FILE, ADMINISTRATOR, "Adds or replaces a parameter file.", "lines", request -> write(request, true));
        table.delete(FILE, ADMINISTRATOR, "Deletes a parameter file.", request -> {
            files.delete(request.name());
            return Reply.done("Parameter file " + request.name() + " deleted.");
        });
    }

    private synchronized Reply write(Request request, boolean replace) {
        if (files.exists(request.name()) && !replace) {
            throw Labels.taken("parameter file", request.name());
        }
        files.write(request.name(), storable(request.get("lines")));
        List<Message> saved = List.of(saved(request.name()));
        return replace ? Reply.done(saved) : Reply.created(saved);
    }

    static Message saved(String name) {
        return Message.info("OGG-10183", "Parameter file " + name + " saved.");
    }

    static List<String> shown(ParameterFiles files, String name) {
        files.path(name); // refuses a name with a folder, which read would take
        return ParameterText.withoutSecrets(files.read(name)).lines().toList();
    }

    static String storable(Body lines) {
        String text = lines.lines();
        String shown = ParameterText.withoutSecrets(text);
        if (!shown.equals(text)) {
            int first = Math.min(text.length(), Arrays.mismatch(text.toCharArray(), shown.toCharArray()));
            throw new Problem(
                            "PASSWORD_IN_FILE",
                            "Line " + text.substring(0, first).lines().count()
                                    + " seems to hold a password, so the file was not stored.",
                            "Put the login into the credential store, and name it with USERIDALIAS. Write a column of such a name in double quotes.")
                    .stop();
        }
        return text;
    }
}
