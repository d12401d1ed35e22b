package io.trailgate.core;

/** How a column's values are spelled. The names are part of the trail format. */
public enum Encoding {
    /** The source engine's text form, in UTF-8. */
    TEXT,
    /** The source engine's binary form of the column's native type. */
    BINARY
}
