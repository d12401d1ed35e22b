package io.trailgate.language;

/** Finds the files that {@code INCLUDE} and {@code OBEY} name. */
public interface Includes {
    /** The file's text. Throws a {@link io.trailgate.core.ProblemException} if it is missing or out of bounds. */
    String read(String name);
}
