package io.trailgate.server;

import io.trailgate.core.Problem;
import java.util.Map;
import java.util.Optional;

/** GoldenGate's resources that Trailgate does not have, with what to use instead. */
final class Unserved {
    private static final String GROUP = "(extracts|replicats)/[^/]+/info/";

    /** By a pattern of the path below the version. */
    private static final Map<String, String> REMEDIES = Map.of(
            "stream",
            "Read a trail with a Replicat, a path or 'trailgate logdump'.",
            "enckeys",
            "ENCRYPTTRAIL uses the keys of masterkey.",
            "encryption",
            "ENCRYPTTRAIL uses the keys of masterkey.",
            "metadata-catalog",
            "openapi.json describes each route.",
            "monitoring",
            "Use mpoints, messages and config/health.",
            "requests",
            "No call goes on in the background. Each answers when it is done.",
            GROUP + "history",
            "Each earlier run has its report under info/reports.",
            GROUP + "(logs|diagnostics)",
            "Use info/reports, and logs/default for the deployment.");

    private Unserved() {}

    static Optional<Problem> at(String path) {
        return REMEDIES.entrySet().stream()
                .filter(entry -> path.matches("/services(/[^/]+){0,2}/v2/" + entry.getKey() + "(/.*)?"))
                .findFirst()
                .map(entry -> new Problem("NOT_SUPPORTED", "Trailgate does not serve " + path + ".", entry.getValue()));
    }
}
