package io.trailgate.deployment.home;

import io.trailgate.core.Csn;
import io.trailgate.trail.Location;
import java.time.Instant;

/** Where a user tells a group to begin. */
public sealed interface Begin {
    /** At the time of the command. For a reader of a trail: at the trail's end. */
    record Now() implements Begin {}

    /** With the first transaction that committed at or after that time. */
    record At(Instant time) implements Begin {}

    /** {@code AFTERCSN}, {@code SCN} and {@code LSN}. {@code ATCSN c} is after {@link Csn#previous}. */
    record After(Csn csn) implements Begin {}

    /** {@code EXTSEQNO} and {@code EXTRBA}, for a reader of a trail. */
    record Place(Location location) implements Begin {}
}
