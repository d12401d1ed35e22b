package io.trailgate.language;

/**
 * A word or sign of a parameter file.
 *
 * @param text for a quoted word, what stands between the quotes
 */
record Token(Kind kind, String text, int line, int column) {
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

    String describe() {
        return switch (kind) {
            case LINE_END -> "the end of the line";
            case END -> "the end";
            case QUOTED -> '"' + text + '"';
            default -> "'" + text + "'";
        };
    }
}
