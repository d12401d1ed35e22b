package io.trailgate.language;

import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import io.trailgate.core.settings.NamePattern;
import io.trailgate.core.settings.TablePattern;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits parameter text into tokens, and walks over them. */
final class Tokens {
    private static final int LONGEST_TEXT = 16 << 20;
    private static final Pattern TOKEN = Pattern.compile("(?<end>\\R)|(?<space>[\\h\\uFEFF]++|--\\V*+|&\\h*+\\R)"
            + "|\"(?<quoted>(?:[^\"]++|\"\")*+)\"|(?<sign>[.,;])|(?<word>(?:[^\\h\\v.,;\"&-]++|-(?!-))++)");

    private final String source;
    private final List<Token> tokens = new ArrayList<>();
    private int next;

    /** The source names the text in messages. */
    Tokens(String source, String text) {
        this.source = source;
        if (text.length() > LONGEST_TEXT) {
            throw error(1, 1, "It is longer than 16 million characters.", "Use wildcards in place of long lists.");
        }
        Matcher match = TOKEN.matcher(text);
        int line = 1;
        int lineStart = 0;
        for (int at = 0; at < text.length(); at = match.end()) {
            int column = at - lineStart + 1;
            if (!match.region(at, text.length()).lookingAt()) {
                throw text.charAt(at) == '"'
                        ? error(line, column, "This quote is never closed.", "Add the closing \".")
                        : error(
                                line,
                                column,
                                "An & continues a line only at its end.",
                                "Remove it, or quote the name.");
            }
            if (match.group("space") == null) {
                String quoted = match.group("quoted");
                String word = quoted == null ? match.group() : quoted.replace("\"\"", "\"");
                tokens.add(new Token(kindOf(match), word, line, column));
            }
            char last = text.charAt(match.end() - 1);
            if (last == '\n' || last == '\r') {
                line++;
                lineStart = match.end();
            }
        }
        tokens.add(new Token(Token.Kind.END, "", line, text.length() - lineStart + 1));
    }

    private static Token.Kind kindOf(Matcher match) {
        if (match.group("sign") != null) {
            return switch (match.group()) {
                case "." -> Token.Kind.DOT;
                case "," -> Token.Kind.COMMA;
                default -> Token.Kind.SEMICOLON;
            };
        }
        if (match.group("end") != null) {
            return Token.Kind.LINE_END;
        }
        return match.group("word") != null ? Token.Kind.WORD : Token.Kind.QUOTED;
    }

    Token peek() {
        return tokens.get(next);
    }

    Token take() {
        Token token = peek();
        if (token.kind() != Token.Kind.END) {
            next++;
        }
        return token;
    }

    /** Passes over any run of these kinds, and tells whether there was one. */
    boolean skip(Token.Kind... kinds) {
        int before = next;
        while (Arrays.asList(kinds).contains(peek().kind())) {
            next++;
        }
        return next > before;
    }

    Token expect(Token.Kind kind, String what) {
        if (peek().kind() != kind) {
            throw unexpected(what);
        }
        return take();
    }

    NamePattern namePart() {
        Token.Kind kind = peek().kind();
        if ((kind != Token.Kind.WORD && kind != Token.Kind.QUOTED)
                || peek().text().isEmpty()) {
            throw unexpected("a name");
        }
        return new NamePattern(take().text(), kind == Token.Kind.QUOTED);
    }

    TablePattern tableName() {
        Token first = peek();
        NamePattern schema = namePart();
        if (peek().kind() != Token.Kind.DOT) {
            throw error(
                    first,
                    first.describe() + " has no schema.",
                    "Write schema.table, such as public." + schema + " or " + schema + ".*");
        }
        take();
        TablePattern name = new TablePattern(schema, namePart());
        if (peek().kind() == Token.Kind.DOT) {
            throw error(
                    peek(), "This name has more than two parts.", "Write schema.table; quote a part that holds a dot.");
        }
        return name;
    }

    ProblemException unexpected(String expected) {
        return error(peek(), "Expected " + expected + ", but found " + peek().describe() + ".", "Correct it there.");
    }

    ProblemException error(Token at, String what, String remedy) {
        return error(at.line(), at.column(), what, remedy);
    }

    private ProblemException error(int line, int column, String what, String remedy) {
        return new Problem("BAD_PARAMETER", source + ", line " + line + ", column " + column + ": " + what, remedy)
                .stop();
    }
}
