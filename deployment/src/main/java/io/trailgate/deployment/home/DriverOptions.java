package io.trailgate.deployment.home;

import io.trailgate.core.Problem;
import java.util.Locale;
import java.util.Set;

/** Keeps whoever may store a credential from making a database driver load classes or write files. */
final class DriverOptions {
    /** In lower case, and without underscores. */
    private static final Set<String> HARMLESS = Set.of(
            "user",
            "password",
            "ssl",
            "sslmode",
            "sslnegotiation",
            "sslrootcert",
            "sslcert",
            "sslkey",
            "sslpassword",
            "channelbinding",
            "gssencmode",
            "connecttimeout",
            "logintimeout",
            "sockettimeout",
            "tcpkeepalive",
            "applicationname",
            "options",
            "currentschema",
            "targetservertype",
            "loadbalancehosts");

    /** The driver's own way to trust what Java trusts. */
    private static final String JAVA_TRUST = "sslfactory=org.postgresql.ssl.DefaultJavaSSLFactory";

    private DriverOptions() {}

    static void requireHarmless(Credential credential) {
        // Without options it need not be a URL at all, but may be a user of another deployment.
        if (!credential.userId().contains("?")) {
            return;
        }
        credential.url("any").options().forEach((option, value) -> {
            if (!HARMLESS.contains(option.toLowerCase(Locale.ROOT).replace("_", ""))
                    && !JAVA_TRUST.equals(option + "=" + value)) {
                throw new Problem(
                                "BAD_URL",
                                "A stored credential cannot have the option " + option + ".",
                                "Leave it out. Only options for TLS, timeouts and the session are taken.")
                        .stop();
            }
        });
    }
}
