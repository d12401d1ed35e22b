package io.trailgate.deployment.home;

import io.trailgate.core.Problem;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A line of a report, of the message log or of an operation's answer.
 *
 * @param code GoldenGate's number where scripts search for one, a {@link Problem}'s code, or {@link #GENERAL}
 */
public record Message(Instant issued, Severity severity, String code, String text) {
    public static final String GENERAL = "OGG-08100";

    private static final Pattern LINE = Pattern.compile("(\\S+Z)  (INFO|WARNING|ERROR) +(\\S+)  (.*)");

    /** How much it matters. */
    public enum Severity {
        INFO,
        WARNING,
        ERROR
    }

    public static Message info(String text) {
        return info(GENERAL, text);
    }

    public static Message info(String code, String text) {
        return now(Severity.INFO, code, text);
    }

    public static Message warning(String text) {
        return now(Severity.WARNING, GENERAL, text);
    }

    public static Message error(Problem problem) {
        return now(Severity.ERROR, problem.code(), problem.what() + " " + problem.remedy());
    }

    private static Message now(Severity severity, String code, String text) {
        return new Message(Instant.now().truncatedTo(ChronoUnit.SECONDS), severity, code, text);
    }

    /** Reads what {@link #toString} wrote. */
    public static Optional<Message> parse(String line) {
        Matcher parts = LINE.matcher(line);
        return parts.matches()
                ? Optional.of(new Message(
                        Instant.parse(parts.group(1)),
                        Severity.valueOf(parts.group(2)),
                        parts.group(3),
                        parts.group(4)))
                : Optional.empty();
    }

    /** Always one line, so that a name or a value cannot pass for a message of its own. */
    @Override
    public String toString() {
        return issued + "  " + severity + " ".repeat(8 - severity.name().length()) + code + "  "
                + text.replaceAll("[\\p{Cc}\\v]+", " ");
    }
}
