package io.trailgate.core;

/**
 * Which database an address leads to.
 *
 * @param log identifies the log, within which CSNs compare; on PostgreSQL the cluster's system identifier
 * @param container the database within that log
 */
public record DatabaseIdentity(String engine, String log, String container) {
    @Override
    public String toString() {
        return engine + ":" + log + "/" + container;
    }
}
