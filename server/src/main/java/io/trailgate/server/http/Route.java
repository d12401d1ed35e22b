package io.trailgate.server.http;

import io.javalin.http.HandlerType;
import io.trailgate.admin.Role;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One operation of the API.
 *
 * @param path below {@code /services/v2}, with placeholders in braces
 * @param role the lowest that may call it; null if it takes no login
 * @param fields those that its body may have, with spaces between them
 * @param audited whether each call is written into the message log
 */
public record Route(
        HandlerType method,
        String path,
        @Nullable Role role,
        String summary,
        String fields,
        boolean audited,
        Function<Request, Reply> action) {
    /** As the API writes it. */
    public static String spell(Role role) {
        return role.name().charAt(0) + role.name().substring(1).toLowerCase(Locale.ROOT);
    }
}
