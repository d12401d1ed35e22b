package io.trailgate.admin;

/** What a user may do. Each role may do all that those before it may. */
public enum Role {
    /** Reads, and runs commands that only report. */
    USER,
    /** Starts, stops and alters groups and paths, and exchanges trails. */
    OPERATOR,
    /** Creates and deletes, and manages credentials, files and databases. */
    ADMINISTRATOR,
    /** Manages users. */
    SECURITY;

    public boolean includes(Role other) {
        return compareTo(other) >= 0;
    }
}
