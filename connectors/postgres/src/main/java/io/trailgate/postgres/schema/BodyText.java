package io.trailgate.postgres.schema;

import io.trailgate.core.TableName;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds names in a function's text, which may be in any language; strings count, as they may hold dynamic SQL. */
final class BodyText {
    private static final Pattern WORD = Pattern.compile(Token.IDENTIFIER);
    private static final Pattern QUALIFIED =
            Pattern.compile("(" + Token.IDENTIFIER + ")(?:\\.(" + Token.IDENTIFIER + "))?");

    private BodyText() {}

    static Stream<String> words(String body) {
        return body.isEmpty() ? Stream.empty() : WORD.matcher(body).results().map(word -> Token.unquote(word.group()));
    }

    static List<TableName> qualifiedNames(String body) {
        return QUALIFIED
                .matcher(body)
                .results()
                .filter(name -> name.group(2) != null)
                .map(name -> new TableName(Token.unquote(name.group(1)), Token.unquote(name.group(2))))
                .toList();
    }
}
