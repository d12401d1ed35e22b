package io.trailgate.deployment.work;

/** Where a group stands. */
public enum State {
    RUNNING,
    /** It runs, but lacks a database, a trail or the other end of its path, and keeps trying. */
    WAITING,
    STOPPED,
    ABENDED;

    public boolean isUp() {
        return this == RUNNING || this == WAITING;
    }
}
