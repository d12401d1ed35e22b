package io.trailgate.deployment.home;

import java.security.SecureRandom;
import java.util.HexFormat;

/**
 * An Extract or a Replicat.
 *
 * @param id permanent; the name is only a label
 * @param ready whether its set-up on the database is complete
 */
public record Group(String id, Kind kind, String name, String trail, boolean ready) {
    public enum Kind {
        EXTRACT,
        REPLICAT
    }

    public static Group create(Kind kind, String name, String trail) {
        return new Group(HexFormat.of().toHexDigits(new SecureRandom().nextLong()), kind, name, trail, false);
    }

    /** What the database knows it by: an Extract's capture, a Replicat's stream. */
    public String databaseName() {
        return "trailgate_" + id;
    }

    public Group asReady() {
        return new Group(id, kind, name, trail, true);
    }
}
