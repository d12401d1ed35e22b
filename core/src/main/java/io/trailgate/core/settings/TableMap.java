package io.trailgate.core.settings;

/** One {@code MAP}. A {@code *} in the target stands for that part of the source's name. */
public record TableMap(TablePattern source, TablePattern target, Truncates truncates, boolean handleCollisions) {
    public TableMap(TablePattern source, TablePattern target, Truncates truncates) {
        this(source, target, truncates, false);
    }
    /** What becomes of a TRUNCATE. */
    public enum Truncates {
        APPLY,
        IGNORE,
        /** The file does not say, and either guess could lose data. */
        STOP
    }
}
