package io.trailgate.core;

/**
 * What is known of a committed source transaction.
 *
 * @param timeMicros the commit's time by the source's clock, in microseconds since 1970
 * @param origin who replicated it into the source; empty for the application's own work
 */
public record Commit(Csn csn, long timeMicros, long xid, String origin) {}
