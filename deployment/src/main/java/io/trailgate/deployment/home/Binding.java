package io.trailgate.deployment.home;

import io.trailgate.core.Problem;
import io.trailgate.core.settings.TrailName;

/**
 * A trail that a group writes.
 *
 * @param remote whether it lies in another deployment
 * @param megabytes the size at which a file rolls
 */
public record Binding(String trail, boolean remote, int megabytes) {
    public static final int DEFAULT_MEGABYTES = 500;

    public Binding {
        trail = TrailName.of(trail);
        if (megabytes < 1 || megabytes > 2047) {
            throw new Problem("BAD_VALUE", "A trail file cannot have " + megabytes + " megabytes.", "Give 1 to 2047.")
                    .stop();
        }
    }

    static Binding parse(String text) {
        String[] parts = text.split(":", -1);
        return new Binding(parts[0], Boolean.parseBoolean(parts[1]), Integer.parseInt(parts[2]));
    }

    @Override
    public String toString() {
        return trail + ":" + remote + ":" + megabytes;
    }
}
