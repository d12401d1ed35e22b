package io.trailgate.deployment.home;

import io.trailgate.core.Findings;
import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import java.util.Collection;
import java.util.Locale;

/** The names that users give. None of them can lead out of the home. */
public final class Labels {
    private Labels() {}

    /** Of an Extract or a Replicat, in the upper case in which it is kept. */
    public static String group(String name) {
        return checked(
                        "group",
                        name,
                        "[A-Za-z_$][A-Za-z0-9_$]{0,7}",
                        "up to 8 letters, digits, _ and $, and no digit first")
                .toUpperCase(Locale.ROOT);
    }

    /** Of a path, a profile or a task. */
    public static String plain(String what, String name) {
        return checked(what, name, "[A-Za-z][\\w.-]{0,31}", "a letter and up to 31 letters, digits, _ . and -");
    }

    static String alias(String what, String name) {
        return checked(what, name, "[A-Za-z][\\w#$-]{0,29}", "a letter and up to 29 letters, digits, _ # $ and -");
    }

    static String file(String name) {
        return checked(
                "file",
                name,
                "[\\w$][\\w$.-]{0,63}(?<!\\.new)",
                "up to 64 letters, digits, _ $ . and -, with no folder");
    }

    private static String checked(String what, String name, String form, String rule) {
        if (!name.matches(form)) {
            throw new Problem("BAD_NAME", "'" + name + "' is no " + what + " name.", "Use " + rule + ".").stop();
        }
        return name;
    }

    public static ProblemException missing(String what, String name, Collection<String> existing) {
        return new Problem(
                        Problem.NOT_FOUND,
                        Character.toUpperCase(what.charAt(0)) + what.substring(1) + " " + name + " does not exist.",
                        existing.isEmpty() ? "Add it first." : "Add it, or use one of " + Findings.list(existing) + ".")
                .stop();
    }

    public static ProblemException taken(String what, String name) {
        return new Problem(
                        Problem.ALREADY_EXISTS,
                        "There is already a " + what + " named " + name + ".",
                        "Choose another name, or delete that one first.")
                .stop();
    }
}
