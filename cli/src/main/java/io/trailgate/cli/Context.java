package io.trailgate.cli;

import io.trailgate.core.StopSignal;
import io.trailgate.deployment.home.Databases;
import java.io.Console;
import java.io.PrintStream;
import java.util.Optional;

/**
 * What a command works with. Results go to {@code out}, progress and errors to {@code err}.
 *
 * @param terminal whether {@code err} is a terminal
 */
record Context(PrintStream out, PrintStream err, boolean terminal, Databases databases, StopSignal stop) {
    /** Present if there is someone to ask. */
    Optional<Console> console() {
        return terminal ? Optional.ofNullable(System.console()) : Optional.empty();
    }
}
