package io.trailgate.language;

import io.trailgate.language.Parameter.Place;
import io.trailgate.language.Parameter.Status;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Passes over the arguments of a parameter that has no effect, but over nothing that would have one. */
final class IdleArguments {
    private static final Pattern DECISIVE_VARIABLE =
            Pattern.compile("(?i)[\\s(]*+(ORACLE_SID|TWO_TASK|ODBCINI|NLS_LANG|TZ|MYSQL_\\w++|PG[A-Z]++)\\b");
    private static final Pattern UTF8_ENCODING = Pattern.compile("(?i)(NLS_LANG|PGCLIENTENCODING).*UTF-?8");

    private IdleArguments() {}

    static void skip(Parameter parameter, Tokens tokens) {
        switch (parameter.arguments()) {
            case NONE -> {}
            case NUMBER -> tokens.number("a number after " + parameter.name(), Integer.MAX_VALUE);
            case VALUE -> tokens.value("a value after " + parameter.name());
            case LIST -> list(tokens);
            case LINE -> line(parameter, tokens);
        }
        if (tokens.more() && tokens.peek().is("OVERRIDE")) {
            throw tokens.peek().error("OVERRIDE is not supported.", parameter.remark() + " Remove it.");
        }
    }

    private static void list(Tokens tokens) {
        Token open = tokens.expect(Token.Kind.OPEN, "'('");
        while (!tokens.skip(Token.Kind.CLOSE)) {
            Token.Kind kind = tokens.take().kind();
            if (kind == Token.Kind.END || kind == Token.Kind.SEMICOLON || kind == Token.Kind.OPEN) {
                throw open.error("This bracket is never closed.", "Add the closing ).");
            }
        }
    }

    private static void line(Parameter parameter, Tokens tokens) {
        Token first = tokens.peek();
        StringBuilder line = new StringBuilder();
        while (tokens.more()) {
            Token word = tokens.value("an option");
            boolean swallowed = word.kind() == Token.Kind.WORD
                    && Parameters.exactly(word.text())
                            .filter(other -> other.status() != Status.NOTICE
                                    && !other.places().contains(Place.TRAIL))
                            .isPresent();
            if (swallowed) {
                throw word.error(
                        word.describe() + " is no option of " + parameter.name() + ".", "Give it a line of its own.");
            }
            line.append(word.text()).append(' ');
        }
        Matcher variable = DECISIVE_VARIABLE.matcher(line);
        if (parameter.name().equals("SETENV")
                && variable.lookingAt()
                && !UTF8_ENCODING
                        .matcher(line)
                        .region(variable.start(1), line.length())
                        .lookingAt()) {
            throw first.error(
                    "SETENV of " + variable.group(1) + " is not supported.",
                    "The alias's address chooses the database and its session, and text is UTF-8. Remove the line.");
        }
    }
}
