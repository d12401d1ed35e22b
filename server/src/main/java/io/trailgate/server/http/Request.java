package io.trailgate.server.http;

import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.trailgate.admin.Caller;
import io.trailgate.admin.Role;
import io.trailgate.core.DatabaseUrl;
import io.trailgate.core.Problem;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A call that has passed the gate. */
public final class Request {
    public static final int LARGEST_BODY = 1 << 20;

    private final Context context;
    private final Caller caller;
    private final Body body;

    public Request(Context context, Route route, Caller caller) {
        this.context = context;
        this.caller = caller;
        // Scripts send all sorts of content types, and bodies with reads.
        body = new Body("", Json.read(route.method().equals(HandlerType.GET) ? new byte[0] : read(context)))
                .only(route.fields());
    }

    private static byte[] read(Context context) {
        try {
            byte[] bytes = context.bodyInputStream().readNBytes(LARGEST_BODY + 1);
            if (bytes.length > LARGEST_BODY) {
                throw new Problem(
                                "TOO_LARGE",
                                "The body has more than " + LARGEST_BODY + " bytes.",
                                "Send less, or split a parameter file with INCLUDE.")
                        .stop();
            }
            return bytes;
        } catch (IOException e) {
            throw new Problem("BAD_BODY", "The body did not arrive whole.", "Send it again.").stop(e);
        }
    }

    /** What stands in the path for that placeholder of the route. */
    public String part(String placeholder) {
        return context.pathParam(placeholder);
    }

    public String name() {
        return part("name");
    }

    public Body body() {
        return body;
    }

    public Body get(String field) {
        return body.get(field);
    }

    public Caller caller() {
        return caller;
    }

    /** For a part of a route that takes more than the route's role. */
    public void require(Role role) {
        require(caller, role);
    }

    public static void require(Caller caller, Role role) {
        if (!caller.role().includes(role)) {
            throw new Problem(
                            "FORBIDDEN",
                            "This takes the role " + Route.spell(role) + ", and user " + caller.user() + " has "
                                    + Route.spell(caller.role()) + ".",
                            "Log in as a user with that role.")
                    .stop();
        }
    }

    public int port() {
        return context.req().getLocalPort();
    }

    /** An entry of the collection that was asked for, with further names and values. */
    public Map<String, @Nullable Object> item(String name, @Nullable Object... pairs) {
        String href = context.url().replaceFirst("/$", "") + "/" + DatabaseUrl.encode(name);
        Map<String, @Nullable Object> item =
                Json.of("$schema", "ogg:collectionItem", "links", List.of(Reply.link("canonical", href)));
        item.putAll(Json.of(pairs));
        // Last, since a script that cuts it from its line would take a comma along.
        item.put("name", name);
        return item;
    }

    public Reply names(Collection<String> names) {
        return Reply.collection(names.stream().map(name -> item(name)).toList());
    }
}
