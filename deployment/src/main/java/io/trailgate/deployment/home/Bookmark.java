package io.trailgate.deployment.home;

import io.trailgate.core.Csn;
import io.trailgate.trail.Location;
import java.time.Instant;

/**
 * A group's durable position.
 *
 * @param location where that lies in the trail that it reads
 * @param recordTime when the source committed the last transaction before it; the epoch if unknown
 * @param madeAt when the group got there
 */
public record Bookmark(Csn csn, Location location, Instant recordTime, Instant madeAt) {
    static Bookmark parse(String text) {
        String[] parts = text.split(" ", -1);
        return new Bookmark(
                Csn.parse(parts[0]),
                new Location(Integer.parseInt(parts[1]), Long.parseLong(parts[2])),
                Instant.parse(parts[3]),
                Instant.parse(parts[4]));
    }

    @Override
    public String toString() {
        return csn + " " + location.sequence() + " " + location.offset() + " " + recordTime + " " + madeAt;
    }
}
