package io.trailgate.cli.logdump;

import io.trailgate.core.Operation;
import org.jspecify.annotations.Nullable;

/** What a record does. */
enum Kind {
    INSERT("Insert", 5),
    UPDATE("Update", 15),
    DELETE("Delete", 3),
    TRUNCATE("Truncate", 100),
    ABANDON("Abandon", 0);

    private final String label;
    private final int ioType;

    Kind(String label, int ioType) {
        this.label = label;
        this.ioType = ioType;
    }

    static Kind of(@Nullable Operation operation) {
        if (operation == null) {
            return ABANDON;
        }
        return switch (operation) {
            case INSERT -> INSERT;
            case UPDATE -> UPDATE;
            case DELETE -> DELETE;
            case TRUNCATE -> TRUNCATE;
        };
    }

    String label() {
        return label;
    }

    /** The number by which Logdump knows it. */
    int ioType() {
        return ioType;
    }
}
