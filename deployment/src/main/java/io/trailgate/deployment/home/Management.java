package io.trailgate.deployment.home;

import java.time.Duration;

/**
 * When the deployment starts a group by itself. Apart from this, a group that was running when the deployment ended
 * always runs again.
 *
 * @param retries how many restarts after an abend are made within the window
 * @param disableOnFailure whether the group stays down once they are used up, and not only until the window has passed
 */
public record Management(
        boolean autoStart,
        Duration startDelay,
        boolean autoRestart,
        int retries,
        Duration restartDelay,
        Duration window,
        boolean disableOnFailure) {
    public static final Management NONE =
            new Management(false, Duration.ZERO, false, 9, Duration.ZERO, Duration.ofMinutes(1), true);

    static Management parse(String text) {
        String[] parts = text.split(" ", -1);
        return new Management(
                Boolean.parseBoolean(parts[0]),
                Duration.parse(parts[1]),
                Boolean.parseBoolean(parts[2]),
                Integer.parseInt(parts[3]),
                Duration.parse(parts[4]),
                Duration.parse(parts[5]),
                Boolean.parseBoolean(parts[6]));
    }

    @Override
    public String toString() {
        return autoStart + " " + startDelay + " " + autoRestart + " " + retries + " " + restartDelay + " " + window
                + " " + disableOnFailure;
    }
}
