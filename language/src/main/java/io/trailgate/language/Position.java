package io.trailgate.language;

import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;

/** A place in a text, which the source names. */
record Position(String source, int line, int column) {
    ProblemException error(String what, String remedy) {
        return new Problem("BAD_PARAMETER", this + ": " + what, remedy).stop();
    }

    @Override
    public String toString() {
        return source + ", line " + line + ", column " + column;
    }
}
