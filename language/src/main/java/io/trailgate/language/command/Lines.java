package io.trailgate.language.command;

import io.trailgate.core.ProblemException;
import io.trailgate.language.ParameterText;
import io.trailgate.language.Spelling;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
/** What can be told of a line whether or not it is a command. */
public final class Lines {
    public static final int LONGEST = 16_000;
    private static final Pattern MARGIN = Pattern.compile("^[\\h\\v\\uFEFF]++|(?<![\\h\\v\\x1A])[\\h\\v\\x1A]++$");
    private static final Pattern USER_AND_PASSWORD = Pattern.compile("(?i)(\\bUSER?[\\h,]++\"?[^\\s/@,:]{1,200}+[/:])(?!/)\\S+(?=@)");

    private Lines() {}

    /** Without margins and a byte order mark. A comment leaves nothing. */
    public static String clean(String line) {
        String text = MARGIN.matcher(line).replaceAll("");
        return text.startsWith("#") || (text.length() <= LONGEST && Word.split(text).isEmpty()) ? "" : text;
    }

    public static Optional<String> verb(String line) {
        return line.length() > LONGEST ? Optional.empty() : Word.split(line).stream().findFirst().flatMap(word -> word.among(CommandTable.verbs()));
    }

    /** For a history or a log. If the line is no command, its password may have any length, and all after the keyword goes. */
    public static String withoutSecrets(String line) {
        String text = line.substring(0, Math.min(line.length(), LONGEST));
        List<Word> words = Word.split(text);
        for (int i = 0; i + 1 < words.size(); i++) {
            Word word = words.get(i);
            if (word.abbreviates("PASSWORD") || Spelling.nearest(word.text(), List.of("PASSWORD")).isPresent()) {
                Word secret = words.get(i + 1);
                text = text.substring(0, secret.start()) + "***" + (hasPassword(line) ? text.substring(secret.end()) : "");
                break;
            }
        }
        return ParameterText.withoutSecrets(USER_AND_PASSWORD.matcher(text).replaceAll("$1***"));
    }

    private static boolean hasPassword(String line) {
        try {
            return Command.parse(line).has("PASSWORD") && Word.split(line).stream().filter(word -> word.abbreviates("PASSWORD")).count() == 1;
        } catch (ProblemException e) {
            return false;
        }
    }

    /** The line of a command, with a password added. */
    public static String withPassword(String line, String password) {
        List<Word> words = Word.split(line).stream().filter(word -> !word.text().equals("!")).toList();
        return line.substring(0, words.get(words.size() - 1).end()) + " PASSWORD \"" + password.replace("\"", "\"\"") + '"';
    }
}
