package io.trailgate.core;

import java.util.function.Consumer;

/** Places between two durable steps, named so that a test can end the process exactly there. */
public enum CrashPoint {
    AFTER_SOURCE_PREPARED,
    AFTER_TRAIL_CREATED,
    AFTER_STREAM_CREATED,
    AFTER_SCHEMA_STEPS,
    AFTER_LOAD_CHUNK,
    AFTER_TABLE_LOADED,
    AFTER_TRAIL_WRITE,
    AFTER_TRAIL_SYNC,
    AFTER_TRAIL_ROLL,
    AFTER_SOURCE_ACKNOWLEDGED,
    BEFORE_TARGET_COMMIT,
    AFTER_TARGET_COMMIT;

    private static volatile Consumer<CrashPoint> observer = point -> {};

    public static void observe(Consumer<CrashPoint> newObserver) {
        observer = newObserver;
    }

    public void reached() {
        observer.accept(this);
    }
}
