package io.trailgate.postgres.session;

import io.trailgate.core.DatabaseUrl;
import io.trailgate.core.Problem;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import org.postgresql.PGProperty;

/** A URL in the driver's terms. */
final class DriverUrl {
    /** Spellings of libpq that the driver knows by another name. */
    private static final Map<String, String> DRIVER_NAMES = Map.of(
            "application_name", "ApplicationName",
            "connect_timeout", "connectTimeout",
            "channel_binding", "channelBinding",
            "gssencmode", "gssEncMode");

    private static final Pattern PORT = Pattern.compile(":(\\d+)(?:,|$)");
    private static final int LAST_PORT = 65_535;

    private DriverUrl() {}

    static String address(DatabaseUrl url) {
        if (PORT.matcher(url.hosts())
                .results()
                .mapToInt(port -> Integer.parseInt(port.group(1)))
                .anyMatch(port -> port < 1 || port > LAST_PORT)) {
            throw new Problem("BAD_URL", url + " has no valid port.", "Give one from 1 to " + LAST_PORT + ".").stop();
        }
        return "jdbc:postgresql://" + url.hosts() + "/" + DatabaseUrl.encode(url.database());
    }

    /** The driver passes over options that it does not know, so a mistyped sslmode would go without TLS. */
    static Properties options(DatabaseUrl url) {
        Properties properties = new Properties();
        url.options().forEach((given, value) -> {
            String name = DRIVER_NAMES.getOrDefault(given, given);
            if (PGProperty.forName(name) == null) {
                // The values stay out: a mistyped name may hide that one is a password.
                throw new Problem(
                                "BAD_URL",
                                "The URL of " + url.hosts() + " has an unknown option, " + given + ".",
                                "Correct it or leave it out. The options are those of the PostgreSQL JDBC driver.")
                        .stop();
            }
            properties.put(name, value);
        });
        return properties;
    }
}
