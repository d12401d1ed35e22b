package io.trailgate.core.settings;

import java.time.Duration;

/**
 * What a group writes into its report while it runs. Zero turns a setting off.
 *
 * @param countEvery {@code REPORTCOUNT} by time
 * @param countEveryRecords {@code REPORTCOUNT} by records
 * @param longTransaction {@code WARNLONGTRANS}: the age at which an open transaction is named
 */
public record Reporting(Duration countEvery, long countEveryRecords, boolean rate, Duration longTransaction) {
    public static final Reporting NONE = new Reporting(Duration.ZERO, 0, false, Duration.ZERO);
}
