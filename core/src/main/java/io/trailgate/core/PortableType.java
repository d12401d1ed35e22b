package io.trailgate.core;

/** The family of a column's type, in terms that every engine shares. The names are part of the trail format. */
public enum PortableType {
    BOOLEAN,
    INTEGER,
    DECIMAL,
    FLOAT,
    TEXT,
    BYTES,
    DATE,
    TIME,
    TIMESTAMP,
    INSTANT,
    INTERVAL,
    UUID,
    JSON,
    XML,
    ENUM,
    ARRAY,
    OTHER
}
