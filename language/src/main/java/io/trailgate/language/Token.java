package io.trailgate.language;

import java.util.regex.Pattern;

/**
 * A word or sign of a parameter file.
 *
 * @param text for a quoted word, what stands between the quotes
 */
record Token(Kind kind, String text, int line, int column) {
    private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

    enum Kind {
        WORD,
        QUOTED,
        DOT,
        COMMA,
        SEMICOLON,
        LINE_END,
        END
    }

    boolean is(String keyword) {
        return kind == Kind.WORD && text.equalsIgnoreCase(keyword);
    }

    /** Control characters are spelled out, since a terminal would obey them and hide the cause. */
    String describe() {
        String shown = CONTROL.matcher(text)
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
