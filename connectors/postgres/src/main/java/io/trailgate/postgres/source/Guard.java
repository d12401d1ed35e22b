package io.trailgate.postgres.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.trailgate.postgres.session.Session;
import io.trailgate.postgres.session.Sql;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/**
 * The event trigger that keeps a published table writable when DDL takes its key away. It and the schema of its
 * function have the capture's name.
 */
final class Guard {
    private Guard() {}

    /** Only a superuser may create an event trigger. */
    static boolean allowed(Session session) {
        return session.holds("SELECT current_setting('is_superuser')::boolean");
    }

    static boolean exists(Session session, String capture) {
        return session.holds("SELECT EXISTS (SELECT FROM pg_namespace WHERE nspname = ?)", capture);
    }

    static String creation(String capture) {
        try (InputStream script = requireNonNull(Guard.class.getResourceAsStream("guard.sql"))) {
            return new String(script.readAllBytes(), UTF_8)
                    .replace(":'capture'", Sql.literal(capture))
                    .replace(":\"capture\"", Sql.name(capture));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Without CASCADE, so that nothing of anyone else's goes with it. */
    static String removal(String capture) {
        return "DROP EVENT TRIGGER IF EXISTS %1$s; DROP FUNCTION IF EXISTS %1$s.guard(); DROP SCHEMA %1$s"
                .formatted(Sql.name(capture));
    }
}
