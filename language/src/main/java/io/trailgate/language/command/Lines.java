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
    private static final Pattern USER_AND_PASSWORD =
            Pattern.compile("(?i)(\\bUSER?[\\h,]++\"?[^\\s/@,:]{1,200}+[/:])(?!/)\\S+(?=@)");

    private Lines() {}

    /** Without margins and a byte order mark. A comment leaves nothing. */
    public static String clean(String line) {
        String text = MARGIN.matcher(line).replaceAll("");
        return text.startsWith("#")
                        || (text.length() <= LONGEST && Word.split(text).isEmpty())
                ? ""
                : text;
    }

    public static Optional<String> verb(String line) {
        return line.length() > LONGEST
                ? Optional.empty()
                : Word.split(line).stream().findFirst().flatMap(word -> word.among(CommandTable.verbs()));
    }

    /** For a history or a log. If the line is no command, its password may have any length, and all after the keyword goes. */
    public static String withoutSecrets(String line) {
        String text = line.substring(0, Math.min(line.length(), LONGEST));
        List<Word> words = Word.split(text);
        boolean isCommand = isCommand(line);
        for (int i = words.size() - 2; i >= 0; i--) {
            Word word = words.get(i);
            Word next = words.get(i + 1);
            // After a login's user, a stray word is likely its password.
            boolean mayLead = Spelling.nearest(word.text(), List.of("PASSWORD")).isPresent()
                    || (i > 0 && words.get(i - 1).upper().matches("AS|USER|USERID"));
            if (word.abbreviates("PASSWORD") || (mayLead && !isCommand)) {
                text = text.substring(0, next.start()) + "***" + (isCommand ? text.substring(next.end()) : "");
            }
        }
        return ParameterText.withoutSecrets(USER_AND_PASSWORD.matcher(text).replaceAll("$1***"));
    }

    private static boolean isCommand(String line) {
        try {
            Command.parse(line);
            return true;
        } catch (ProblemException e) {
            return false;
        }
    }

    /** The line of a command, with a password added. */
    public static String withPassword(String line, String password) {
        List<Word> words = Word.split(line).stream()
                .filter(word -> !word.text().equals("!"))
                .toList();
        return line.substring(0, words.get(words.size() - 1).end()) + " PASSWORD \"" + password.replace("\"", "\"\"")
                + '"';
    }
}
