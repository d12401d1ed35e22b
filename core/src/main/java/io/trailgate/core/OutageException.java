package io.trailgate.core;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A failure that may pass by itself, such as a lost connection or a deadlock. A group waits and tries again. */
public final class OutageException extends ProblemException {
    public OutageException(Problem problem, @Nullable Throwable cause) {
        super(List.of(problem), cause);
    }
}
