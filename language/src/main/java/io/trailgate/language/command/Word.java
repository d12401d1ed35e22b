package io.trailgate.language.command;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
/** A word of a line as it was typed, with its quotes. A list in brackets is one word. */
record Word(String text, int start) {
    private static final String QUOTED = "\"(?:[^\"]++|\"\")*+\"";
    private static final String IN_QUOTES = QUOTED + "|'(?:[^']++|'')*+'";
    private static final Pattern WHOLLY_QUOTED = Pattern.compile(IN_QUOTES);
    private static final Pattern WORD = Pattern.compile("\\((?:" + QUOTED + "|[^)])*+\\)|[A-Za-z]++(?=\\()|(?:" + IN_QUOTES + ")(?![^\\h,;!])|(?:" + QUOTED + "|[^\\h,])++");
    private static final Pattern PASSWORD = Pattern.compile("(?:" + IN_QUOTES + ")(?![^\\h,;])|[^\\h,]++");
    private static final Pattern NAME_WITH_BANG = Pattern.compile("[\\w$*?./\"-]++(?::\\d++)?+!|\\w++://[^@=]*!");
    private static final int SHORTEST_ABBREVIATION = 3;

    /** Up to a comment, and without a final semicolon. A final {@code !} is a word of its own, except in a password. */
    static List<Word> split(String line) {
        List<Word> words = new ArrayList<>();
        boolean secret = false;
        boolean lastSecret = false;
        for (int at = 0; at < line.length(); ) {
            Matcher next = (secret ? PASSWORD : WORD).matcher(line);
            if (!next.find(at) || (!secret && next.group().startsWith("--"))) {
                break;
            }
            Word word = new Word(next.group(), next.start());
            words.add(word);
            lastSecret = secret;
            secret = !secret && word.abbreviates("PASSWORD");
            at = next.end();
        }
        if (!words.isEmpty() && words.get(words.size() - 1).text.endsWith(";")) {
            dropLastCharacter(words);
        }
        if (!words.isEmpty() && !lastSecret && NAME_WITH_BANG.matcher(words.get(words.size() - 1).text).matches()) {
            words.add(new Word("!", dropLastCharacter(words)));
        }
        return words;
    }

    private static int dropLastCharacter(List<Word> words) {
        Word last = words.remove(words.size() - 1);
        if (last.text.length() > 1) {
            words.add(new Word(last.text.substring(0, last.text.length() - 1), last.start));
        }
        return last.end() - 1;
    }

    static String unquoted(String text) {
        if (!WHOLLY_QUOTED.matcher(text).matches()) {
            return text;
        }
        String quote = text.substring(0, 1);
        return text.substring(1, text.length() - 1).replace(quote + quote, quote);
    }

    int end() { return start + text.length(); }

    String upper() { return text.toUpperCase(Locale.ROOT); }

    boolean abbreviates(String keyword) {
        return text.length() >= SHORTEST_ABBREVIATION && keyword.startsWith(upper());
    }

    /** The keyword that it spells, or the only one that it abbreviates. */
    Optional<String> among(List<String> keywords) {
        String usual = switch (upper()) {
            case "EXT" -> "EXTRACT";
            case "REP" -> "REPLICAT";
            case "MGR" -> "MANAGER";
            default -> upper();
        };
        if (keywords.contains(usual)) {
            return Optional.of(usual);
        }
        List<String> begun = keywords.stream().filter(this::abbreviates).toList();
        return begun.size() == 1 ? Optional.of(begun.get(0)) : Optional.empty();
    }
}
