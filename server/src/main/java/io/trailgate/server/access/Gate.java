package io.trailgate.server.access;

import io.javalin.http.Context;
import io.trailgate.admin.Caller;
import io.trailgate.admin.Role;
import io.trailgate.core.Problem;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/** What every call passes first. */
public final class Gate {
    private static final Pattern LOOPBACK =
            Pattern.compile("(?i)(localhost\\.?|127(\\.\\d{1,3}){3}|\\[(::1|0(:0){6}:1)])(:\\d+)?");
    private static final Caller NOBODY = new Caller("", Role.USER, Optional.empty());

    private final Logins logins;

    public Gate(Logins logins) {
        this.logins = logins;
    }

    /** Refuses what a foreign web page has made a browser send, and checks the login if one is needed. */
    public Caller admit(Context call, boolean needsLogin) {
        call.header("Cache-Control", "no-store")
                .header("X-Content-Type-Options", "nosniff")
                .header("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'");
        String host = Objects.toString(call.header("Host"), "localhost");
        // A page can point its own name at loopback. With TLS the browser then refuses our certificate.
        if (!call.req().isSecure() && !LOOPBACK.matcher(host).matches()) {
            throw new Problem(
                            "FORBIDDEN",
                            "Without TLS, this deployment answers only as localhost or a loopback address.",
                            "Call it by one of those, or start it with --tls.")
                    .stop();
        }
        String origin = call.header("Origin");
        String site = Objects.toString(call.header("Sec-Fetch-Site"), "none");
        if ((origin != null && !origin.equalsIgnoreCase(call.req().getScheme() + "://" + host))
                || !List.of("none", "same-origin").contains(site)) {
            throw new Problem(
                            "FORBIDDEN",
                            "This call comes from a web page of another site.",
                            "Type the address, or use a client that is no browser.")
                    .stop();
        }
        if (!needsLogin) {
            return NOBODY;
        }
        Users.User user = logins.check(call.header("Authorization"), addressOf(call));
        return new Caller(user.name(), user.role(), Optional.empty());
    }

    /** Of the connection. What a header says of it could be made up. */
    public static InetAddress addressOf(Context call) {
        try {
            return InetAddress.getByName(call.req().getRemoteAddr());
        } catch (UnknownHostException e) {
            throw new UncheckedIOException(e);
        }
    }
}
