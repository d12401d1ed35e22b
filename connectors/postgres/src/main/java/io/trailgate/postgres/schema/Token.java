package io.trailgate.postgres.schema;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** A token of SQL as the server prints it: no comments, keywords in capitals, names in lower case or quoted. */
record Token(String text, int start) {
    static final String IDENTIFIER = "\"(?:[^\"]++|\"\")*+\"|[A-Za-z_\\P{ASCII}][\\w$\\P{ASCII}]*+";
    static final Token NONE = new Token(" ", -1);

    private static final Pattern PATTERN = Pattern.compile(
            IDENTIFIER + "|'(?:[^']++|'')*+'|(\\$[A-Za-z_]*+\\$).*?\\1|::|[-+*/<>=~!@#%^&|`?]++|\\S", Pattern.DOTALL);

    static List<Token> split(String sql) {
        return PATTERN.matcher(sql)
                .results()
                .map(match -> new Token(match.group(), match.start()))
                .toList();
    }

    static String unquote(String identifier) {
        return identifier.startsWith("\"")
                ? identifier.substring(1, identifier.length() - 1).replace("\"\"", "\"")
                : identifier.toLowerCase(Locale.ROOT);
    }

    boolean is(String other) {
        return text.equals(other);
    }

    boolean isName() {
        char first = text.charAt(0);
        return first == '"' || first == '_' || (first >= 'a' && first <= 'z');
    }

    boolean isString() {
        return text.charAt(0) == '\'';
    }

    String name() {
        return unquote(text);
    }

    int end() {
        return start + text.length();
    }
}
