package io.trailgate.language;

import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import io.trailgate.core.settings.NamePattern;
import io.trailgate.core.settings.TablePattern;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Splits parameter text into tokens, and walks over them. */
final class Tokens {
    private static final int LONGEST_TEXT = 16 << 20;
    private static final Pattern TOKEN = Pattern.compile("(?<end>\\R)|(?<space>[\\h\\uFEFF]++|--\\V*+|&\\h*+\\R)"
            + "|\"(?<quoted>(?:[^\"]++|\"\")*+)\"|(?<sign>[.,;])|(?<word>(?:[^\\h\\v.,;\"&-]++|-(?!-))++)");
    private static final Pattern LINE_BREAK = Pattern.compile("\\R");
    private static final Pattern REST_OF_LINE = Pattern.compile("\\V*+");
    private static final Pattern OTHER_QUOTE = Pattern.compile("['`\\p{Pi}\\p{Pf}„]");
    private static final Pattern INVISIBLE = Pattern.compile("[\\p{Cc}\\p{Cf}]");

    private final String source;
    private final String text;
    private final Matcher match;
    private int at;
    private int line = 1;
    private int lineStart;

    /** Read only on demand, so that the free text of a COMMENT is never taken for tokens. */
    private @Nullable Token next;

    /** The source names the text in messages. */
    Tokens(String source, String text) {
        this.source = source;
        this.text = text;
        if (text.length() > LONGEST_TEXT) {
            throw error(1, 1, "It is longer than 16 million characters.", "Use wildcards in place of long lists.");
        }
        match = TOKEN.matcher(text);
        lineStart = text.startsWith("\uFEFF") ? 1 : 0;
    }

    private Token scan() {
        while (at < text.length()) {
            int firstLine = line;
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
            for (Matcher breaks = LINE_BREAK.matcher(text).region(at, match.end()); breaks.find(); line++) {
                lineStart = breaks.end();
            }
            at = match.end();
            if (match.group("space") == null) {
                String quoted = match.group("quoted");
                return new Token(
                        kindOf(match),
                        quoted == null ? match.group() : quoted.replace("\"\"", "\""),
                        firstLine,
                        column);
            }
        }
        return new Token(Token.Kind.END, "", line, at - lineStart + 1);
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
        if (next == null) {
            next = scan();
        }
        return next;
    }

    Token take() {
        Token token = peek();
        next = null;
        return token;
    }

    /** Passes over the rest of the line after the token just taken, whatever it holds. */
    void skipLine() {
        Matcher rest = REST_OF_LINE.matcher(text).region(at, text.length());
        at = rest.lookingAt() ? rest.end() : at;
    }

    /** Passes over any run of these kinds, and tells whether there was one. */
    boolean skip(Token.Kind... kinds) {
        boolean skipped = false;
        while (Arrays.asList(kinds).contains(peek().kind())) {
            take();
            skipped = true;
        }
        return skipped;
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
        if (kind == Token.Kind.WORD) {
            requirePlain(peek());
        }
        return new NamePattern(take().text(), kind == Token.Kind.QUOTED);
    }

    /** What a word processor leaves in a name would match no table, which in an exclusion nobody would notice. */
    private void requirePlain(Token word) {
        if (OTHER_QUOTE.matcher(word.text()).find()) {
            throw error(word, word.describe() + " is not in straight double quotes.", "Write schema.\"Name\".");
        }
        Matcher invisible = INVISIBLE.matcher(word.text());
        if (invisible.find()) {
            throw error(
                    word,
                    String.format(
                            "This name holds the invisible character U+%04X.",
                            invisible.group().codePointAt(0)),
                    "Type the name again.");
        }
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
