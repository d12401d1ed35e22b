package io.trailgate.language;

import io.trailgate.core.ProblemException;
import io.trailgate.core.settings.NamePattern;
import io.trailgate.core.settings.TablePattern;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Splits parameter text into tokens, and walks over them. */
final class Tokens {
    static final int LONGEST_TEXT = 16 << 20;
    private static final Pattern TOKEN = Pattern.compile("(?<end>\\R)|(?<space>[\\h\\uFEFF]++|--\\V*+|&\\h*+\\R)"
            + "|\"(?<quoted>(?:[^\"]++|\"\")*+)\"|(?<sign>[.,;=()])|(?<word>(?:[^\\h\\v.,;=()\"&-]++|-(?!-))++)");
    private static final Pattern VALUE =
            Pattern.compile("'(?<literal>(?:[^']++|'')*+)'|(?:\"[^\"\\v]*+\"|'[^'\\v]*+'|[^\\h\\v,;&'\"-]++|-(?!-))++");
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
    private int tokenStart;

    /** Read only on demand, so that the free text of a COMMENT is never taken for tokens. */
    private @Nullable Token next;

    /** The source names the text in messages. */
    Tokens(String source, String text) {
        this.source = source;
        this.text = text;
        if (text.length() > LONGEST_TEXT) {
            throw here().error("It is longer than 16 million characters.", "Use wildcards in place of long lists.");
        }
        match = TOKEN.matcher(text);
        lineStart = text.startsWith("\uFEFF") ? 1 : 0;
    }

    private Token scan() {
        while (at < text.length()) {
            Position start = here();
            tokenStart = at;
            if (!match.region(at, text.length()).lookingAt()) {
                throw text.charAt(at) == '"'
                        ? start.error("This quote is never closed.", "Add the closing \".")
                        : start.error("An & continues a line only at its end.", "Remove it, or quote the name.");
            }
            moveTo(match.end());
            if (match.group("space") == null) {
                String quoted = match.group("quoted");
                return new Token(kindOf(match), quoted == null ? match.group() : quoted.replace("\"\"", "\""), start);
            }
        }
        return new Token(Token.Kind.END, "", here());
    }

    private void moveTo(int end) {
        for (Matcher breaks = LINE_BREAK.matcher(text).region(at, end); breaks.find(); line++) {
            lineStart = breaks.end();
        }
        at = end;
    }

    private static Token.Kind kindOf(Matcher match) {
        if (match.group("sign") != null) {
            return switch (match.group()) {
                case "." -> Token.Kind.DOT;
                case "," -> Token.Kind.COMMA;
                case "=" -> Token.Kind.EQUALS;
                case "(" -> Token.Kind.OPEN;
                case ")" -> Token.Kind.CLOSE;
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

    /** Takes this keyword if it comes next, perhaps after a comma. */
    boolean accept(String keyword) {
        skip(Token.Kind.COMMA);
        boolean found = peek().is(keyword);
        if (found) {
            take();
        }
        return found;
    }

    /** Tells whether more of this parameter follows, perhaps after a comma. */
    boolean more() {
        skip(Token.Kind.COMMA);
        Token.Kind kind = peek().kind();
        return kind != Token.Kind.LINE_END && kind != Token.Kind.END && kind != Token.Kind.SEMICOLON;
    }

    /** A path, host, alias or text: in either kind of quotes, or bare up to a space, comma or semicolon. */
    Token value(String what) {
        if (!more()) {
            throw unexpected(what);
        }
        Token first = take();
        if (first.kind() == Token.Kind.QUOTED) {
            return first;
        }
        Matcher value = VALUE.matcher(text).region(tokenStart, text.length());
        if (!value.lookingAt()) {
            throw first.error("This quote is never closed.", "Add the closing '.");
        }
        at = tokenStart;
        moveTo(value.end());
        String literal = value.group("literal");
        if (literal != null) {
            return new Token(Token.Kind.QUOTED, literal.replace("''", "'"), first.position());
        }
        return new Token(Token.Kind.WORD, value.group(), first.position());
    }

    /** A whole number from 1 to the given one. */
    long number(String what, long largest) {
        Token word = value(what);
        return number(word, word.text(), what, largest);
    }

    static long number(Token at, String digits, String what, long largest) {
        long number = digits.matches("\\d{1,18}") ? Long.parseLong(digits) : 0;
        if (number < 1 || number > largest) {
            throw at.error(
                    "Expected " + what + ", but found " + at.describe() + ".",
                    "Write a whole number from 1 to " + largest + ".");
        }
        return number;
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
    static void requirePlain(Token word) {
        if (word.text().contains("\\")) {
            throw word.error(
                    "A backslash escapes nothing in a name.", "Put the name in double quotes, which make it exact.");
        }
        if (OTHER_QUOTE.matcher(word.text()).find()) {
            throw word.error(word.describe() + " is not in straight double quotes.", "Write schema.\"Name\".");
        }
        Matcher invisible = INVISIBLE.matcher(word.text());
        if (invisible.find()) {
            throw word.error(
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
            throw first.error(
                    first.describe() + " has no schema.",
                    "Write schema.table, such as public." + schema + " or " + schema + ".*");
        }
        take();
        TablePattern name = new TablePattern(schema, namePart());
        if (peek().kind() == Token.Kind.DOT) {
            throw peek().error(
                            "This name has more than two parts, but a group works in the one database that its alias names.",
                            "Write schema.table; quote a part that holds a dot.");
        }
        return name;
    }

    ProblemException unexpected(String expected) {
        return peek().error("Expected " + expected + ", but found " + peek().describe() + ".", "Correct it there.");
    }

    private Position here() {
        return new Position(source, line, at - lineStart + 1);
    }
}
