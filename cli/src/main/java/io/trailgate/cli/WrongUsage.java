package io.trailgate.cli;

import io.trailgate.core.ProblemException;
import java.util.function.Supplier;

/** An argument that cannot be understood. */
final class WrongUsage extends RuntimeException {
    WrongUsage(String message) {
        super(message);
    }

    /** Runs a parser whose problems are the arguments' fault. */
    static <T> T parsing(String argument, Supplier<T> parser) {
        try {
            return parser.get();
        } catch (ProblemException e) {
            String what = e.problem().what();
            throw new WrongUsage((what.startsWith(argument) ? "" : argument + ": ") + what + "\n  "
                    + e.problem().remedy());
        }
    }
}
