package io.trailgate.core;

import org.jspecify.annotations.Nullable;

/** What a change does. The code is its record type in spools and trails. */
public enum Operation {
    INSERT('I'),
    UPDATE('U'),
    DELETE('D'),
    TRUNCATE('T');

    private final int code;

    Operation(int code) {
        this.code = code;
    }

    public int code() {
        return code;
    }

    public static @Nullable Operation ofCode(int code) {
        return switch (code) {
            case 'I' -> INSERT;
            case 'U' -> UPDATE;
            case 'D' -> DELETE;
            case 'T' -> TRUNCATE;
            default -> null;
        };
    }
}
