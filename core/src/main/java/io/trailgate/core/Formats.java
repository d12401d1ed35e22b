package io.trailgate.core;

/** Everything that Trailgate stores carries a version, and a version it does not know is left untouched. */
public final class Formats {
    private Formats() {}

    public static ProblemException tooNew(String what, Object found, int known) {
        return new Problem(
                        "FORMAT_TOO_NEW",
                        what + " has format " + found + ", and this Trailgate reads format " + known + ".",
                        "Use the release of Trailgate that wrote it, or a later one.")
                .stop();
    }
}
