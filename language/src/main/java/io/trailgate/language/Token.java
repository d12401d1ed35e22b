package io.trailgate.language;

import io.trailgate.core.ProblemException;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * A word or sign of a parameter file.
 *
 * @param text for a quoted word, what stands between the quotes
 */
record Token(Kind kind, String text, Position position) {
    private static final int LONGEST_SHOWN = 80;
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Cf}]");

    enum Kind {
        WORD,
        QUOTED,
        DOT,
        COMMA,
        SEMICOLON,
        EQUALS,
        OPEN,
        CLOSE,
        LINE_END,
        END
    }

    boolean is(String keyword) {
        return kind == Kind.WORD && text.equalsIgnoreCase(keyword);
    }

    String upper() {
        return text.toUpperCase(Locale.ROOT);
    }

    ProblemException error(String what, String remedy) {
        return position.error(what, remedy);
    }

    /** Control characters are spelled out, since a terminal would obey them and hide the cause. */
    String describe() {
        String safe = ParameterText.withoutSecrets(text);
        String shown = CONTROL.matcher(safe.length() > LONGEST_SHOWN ? safe.substring(0, LONGEST_SHOWN) + "..." : safe)
                .replaceAll(
                        found -> String.format("<U+%04X>", (int) found.group().charAt(0)));
        return switch (kind) {
            case LINE_END -> "the end of the line";
            case END -> "the end";
            case QUOTED -> '"' + shown + '"';
            default -> "'" + shown + "'";
        };
    }
}
