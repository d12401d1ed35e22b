package io.trailgate.language;

import io.trailgate.core.ProblemException;
import io.trailgate.language.Parameter.Place;
import io.trailgate.language.Parameter.Status;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Walks over the parameters of a file and of those that it includes. It refuses and gives notices as {@link Parameters}
 * says, and hands each honoured parameter to a reader, which takes its arguments from {@link #tokens}.
 */
final class Statements {
    private static final int DEEPEST_INCLUDE = 8;
    private static final int MOST_INCLUDES = 1000;

    private final Place place;
    private final Includes includes;
    private final Deque<String> including = new ArrayDeque<>();
    private final List<String> notices = new ArrayList<>();
    private final Set<String> given = new HashSet<>();
    private Tokens tokens;
    private long characters;
    private int included;

    Statements(Place place, String source, String text, Includes includes) {
        this.place = place;
        this.includes = includes;
        tokens = new Tokens(source, text);
        characters = text.length();
    }

    Tokens tokens() {
        return tokens;
    }

    /** The reader gets each honoured keyword, spelled as in the table. */
    void read(Consumer<Token> reader) {
        tokens.skip(Token.Kind.LINE_END, Token.Kind.SEMICOLON);
        while (tokens.peek().kind() != Token.Kind.END) {
            Token keyword = tokens.expect(Token.Kind.WORD, "a parameter");
            dispatch(keyword, Keywords.admit(keyword, "", place), reader);
            if (tokens.more()) {
                Keywords.refuseIfListed(tokens.peek());
                throw tokens.unexpected("the end of the line");
            }
            tokens.skip(Token.Kind.LINE_END, Token.Kind.SEMICOLON);
        }
    }

    private void dispatch(Token keyword, Parameter parameter, Consumer<Token> reader) {
        if (parameter.status() == Status.BY_OPTION) {
            do {
                tokens.skip(Token.Kind.COMMA);
                Token option = tokens.expect(Token.Kind.WORD, "an option of " + parameter.name());
                dispatch(option, Keywords.admit(option, parameter.name() + " ", place), reader);
            } while (tokens.more());
        } else if (parameter.status() == Status.NOTICE) {
            IdleArguments.skip(parameter, tokens);
            notice(keyword, parameter);
        } else {
            switch (parameter.name()) {
                case "COMMENT" -> tokens.skipLine();
                case "INCLUDE", "OBEY" -> include(tokens.value("a file's name"), reader);
                default -> reader.accept(new Token(keyword.kind(), parameter.name(), keyword.position()));
            }
        }
    }

    /** Reads the options of a TABLE or MAP, which may span lines, up to its semicolon. */
    void options(Place statement, Consumer<Token> reader) {
        while (true) {
            Position end = tokens.peek().position();
            tokens.skip(Token.Kind.LINE_END, Token.Kind.COMMA);
            Token option = tokens.peek();
            if (option.kind() == Token.Kind.SEMICOLON) {
                return;
            }
            boolean nextParameter = Parameters.exactly(option.text())
                    .filter(known ->
                            known.places().contains(place) && !known.places().contains(statement))
                    .isPresent();
            if (option.kind() != Token.Kind.WORD || nextParameter) {
                throw end.error(
                        "Expected ';', but found " + option.describe() + ".", "End TABLE and MAP with a semicolon.");
            }
            dispatch(tokens.take(), Keywords.admit(option, "", statement), reader);
        }
    }

    private void include(Token name, Consumer<Token> reader) {
        if (including.contains(name.text())) {
            throw name.error(name.describe() + " includes itself.", "Remove this line.");
        }
        if (including.size() == DEEPEST_INCLUDE || ++included > MOST_INCLUDES) {
            throw name.error(
                    "Files may be included " + DEEPEST_INCLUDE + " deep, and " + MOST_INCLUDES + " times in all.",
                    "Join some of them.");
        }
        String text;
        try {
            text = includes.read(name.text());
        } catch (ProblemException e) {
            throw name.error(e.problem().what(), e.problem().remedy());
        }
        characters += text.length();
        if (characters > Tokens.LONGEST_TEXT) {
            throw name.error(
                    "With this file the text is longer than 16 million characters.",
                    "Use wildcards in place of long lists.");
        }
        Tokens outer = tokens;
        including.push(name.text());
        tokens = new Tokens(name.text(), text);
        read(reader);
        tokens = outer;
        including.pop();
    }

    /** For a parameter of which a second would overrule the first unseen. */
    void once(Token at, String name) {
        if (!given.add(name)) {
            throw at.error(name + " is given twice.", "Keep one of the two.");
        }
    }

    void notice(Token at, Parameter parameter) {
        notice(at, parameter.name() + " has no effect. " + parameter.remark());
    }

    void notice(Token at, String text) {
        notices.add(at.position() + ": " + text);
    }

    ProblemException missing(String keyword) {
        return tokens.peek().error("The file has no " + keyword + ".", "Add a line for it.");
    }

    <T> Parsed<T> parsed(T settings) {
        return new Parsed<>(settings, List.copyOf(notices));
    }

    /** The table and the readers disagree. */
    static IllegalStateException unread(Token keyword) {
        return new IllegalStateException("nothing reads " + keyword.text());
    }
}
