package io.trailgate.cli.logdump;

import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import io.trailgate.language.Spelling;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The words of one command. */
final class Words {
    private static final Pattern WORD = Pattern.compile("(?:\"[^\"]*+\"|'[^']*+'|[^\\h,;\\uFEFF])++");

    private final Deque<String> words;

    Words(String line) {
        words = new ArrayDeque<>(WORD.matcher(line)
                .results()
                .map(MatchResult::group)
                .takeWhile(word -> !word.startsWith("--"))
                .toList());
    }

    static ProblemException bad(String what, String remedy) {
        return new Problem("BAD_COMMAND", Layout.visible(what), remedy).stop();
    }

    boolean more() {
        return !words.isEmpty();
    }

    /** As it was typed. */
    String word(String what) {
        if (words.isEmpty()) {
            throw bad("The command lacks " + what + ".", "See HELP.");
        }
        return words.remove();
    }

    /** Without the quotes around it. */
    String text(String what) {
        return word(what).replaceFirst("^([\"'])(.*)\\1$", "$2");
    }

    String rest() {
        String rest = String.join(" ", words);
        words.clear();
        return rest;
    }

    boolean accept(String... keywords) {
        boolean found = more() && List.of(keywords).contains(words.element().toUpperCase(Locale.ROOT));
        if (found) {
            words.remove();
        }
        return found;
    }

    /** One of the keywords, in upper case. */
    String choice(String what, String... keywords) {
        String word = word(what);
        String upper = word.toUpperCase(Locale.ROOT);
        if (!List.of(keywords).contains(upper)) {
            throw bad(
                    "Expected " + what + ", but found '" + word + "'.",
                    Spelling.nearest(word, List.of(keywords))
                            .map(near -> "Did you mean " + near + "?")
                            .orElse("See HELP."));
        }
        return upper;
    }

    long number(String what) {
        String word = word(what);
        if (!word.matches("\\d{1,18}")) {
            throw bad("Expected " + what + ", but found '" + word + "'.", "See HELP.");
        }
        return Long.parseLong(word);
    }

    void end() {
        if (more()) {
            throw bad("Expected the end of the command, but found '" + words.element() + "'.", "See HELP.");
        }
    }
}
