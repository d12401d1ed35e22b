package io.trailgate.language.command;

import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import io.trailgate.core.Units;
import io.trailgate.language.Parameter;
import io.trailgate.language.Spelling;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads one line by the table. */
final class CommandReader {
    private final String line;
    private final List<Word> words;
    private final boolean confirmed;
    private int at;

    CommandReader(String given) {
        if (given.length() > Lines.LONGEST) {
            throw Command.bad(
                    "The line has more than " + Units.count(Lines.LONGEST, "character") + ".",
                    "Use wildcards in place of long lists.");
        }
        line = Lines.clean(given);
        if (line.chars().anyMatch(c -> c != '\t' && Character.isISOControl(c))) {
            throw Command.bad("The line holds a control character.", "Give one command a line, in UTF-8.");
        }
        words = Word.split(line);
        confirmed = words.size() > 1 && words.get(words.size() - 1).text().equals("!");
        if (confirmed) {
            words.remove(words.size() - 1);
        }
    }

    /** A command of the table, and the noun by which the line chose it. */
    record Head(Syntax syntax, String noun) {}

    Command read() {
        Head head = head();
        Syntax syntax = head.syntax();
        List<String> notices = new ArrayList<>();
        admit(syntax.name(), syntax.status(), syntax.help(), notices);
        Map<String, List<String>> given = new LinkedHashMap<>();
        given.put(Command.SUBJECT, values(syntax, (syntax.verb() + " " + head.noun()).strip(), syntax.values()));
        while (at < words.size()) {
            Clause clause = words.get(at)
                    .among(syntax.keywords())
                    .flatMap(syntax::clause)
                    .orElseThrow(() -> unexpected(syntax));
            at++;
            if (clause.name().equals("BEGIN")
                    && at < words.size()
                    && words.get(at).upper().equals("SEQNO")) {
                continue; // in BEGIN SEQNO n RBA n, the place stands for the time
            }
            admit(clause.name(), clause.status(), clause.remark(), notices);
            if (given.put(clause.name(), values(syntax, clause.name(), clause.values())) != null) {
                throw Command.bad(clause.name() + " is given twice.", "Give it once.");
            }
        }
        return new Command(syntax, head.noun(), given, confirmed, notices);
    }

    Head head() {
        if (words.isEmpty()) {
            throw Command.bad("The line holds no command.", "HELP lists the commands.");
        }
        Word first = words.get(0);
        String verb = first.among(CommandTable.verbs())
                .orElseThrow(() -> Command.bad(
                        // A line of one unknown word may be a password that was meant for a prompt.
                        (words.size() == 1 ? "That" : shown(first)) + " is no command.",
                        suggestion(first, CommandTable.verbs()) + "HELP lists the commands."));
        List<Syntax> commands = CommandTable.withVerb(verb);
        List<String> nouns = CommandTable.nouns(verb);
        Optional<Syntax> plain = commands.stream().filter(Syntax::nounOptional).findFirst();
        Optional<Head> named = words.stream()
                .skip(1)
                .findFirst()
                .flatMap(word -> word.among(nouns))
                .flatMap(noun -> commands.stream()
                        .filter(each -> each.nouns().contains(noun))
                        .findFirst()
                        .map(each -> new Head(each, noun)));
        if (named.isPresent() && !(plain.isPresent() && namesGroup(named.get(), plain.get()))) {
            at = 2;
            return named.get();
        }
        at = 1;
        return new Head(
                plain.orElseThrow(() -> Command.bad(
                        words.size() == 1
                                ? verb + " needs more words."
                                : verb + " does not go with " + shown(words.get(1)) + ".",
                        (words.size() == 1 ? "" : suggestion(words.get(1), nouns)) + "It takes "
                                + String.join(", ", nouns) + ".")),
                "");
    }

    /** A group may be called {@code EXT} or {@code DEP}. Such a word is a type only if a name follows it. */
    private boolean namesGroup(Head typed, Syntax plain) {
        String word = words.get(1).upper();
        if (word.equals(typed.noun()) || word.equals("MGR") || word.length() > 8) {
            return false;
        }
        return words.size() == 2 || plain.clause(words.get(2).upper()).isPresent();
    }

    private static void admit(String name, Parameter.Status status, String remark, List<String> notices) {
        if (status == Parameter.Status.REFUSED) {
            throw new Problem("UNSUPPORTED_COMMAND", name + " is not supported.", remark).stop();
        }
        if (status == Parameter.Status.NOTICE) {
            notices.add(name + " has no effect. " + remark);
        }
    }

    private List<String> values(Syntax syntax, String owner, List<String> wanted) {
        List<String> values = new ArrayList<>();
        for (String value : wanted) {
            boolean optional = value.startsWith("[");
            if (at == words.size()
                    || (optional && syntax.clause(words.get(at).upper()).isPresent())) {
                if (optional) {
                    break;
                }
                throw Command.bad(
                        owner + " lacks " + value + ".", "Write " + owner + " " + String.join(" ", wanted) + ".");
            }
            Word word = words.get(at++);
            if (value.contains("...")) {
                values.add(
                        syntax.verb().equals("SHELL")
                                ? line.substring(word.start())
                                : line.substring(
                                        word.start(),
                                        words.get(words.size() - 1).end()));
                at = words.size();
            } else if (value.equals("<time>")
                    && at < words.size()
                    && words.get(at).text().matches("\\d\\d?:.*")) {
                values.add(word.text() + " " + words.get(at++).text());
            } else {
                requireClosed(owner, word.text());
                values.add(word.text());
            }
        }
        return values;
    }

    private static void requireClosed(String owner, String text) {
        if (text.matches("[\"'\\p{Pi}„].*") && Word.unquoted(text).equals(text) && !text.matches("\".*\"\\..+")) {
            throw Command.bad(
                    "The value of " + owner + " is not between two straight quotes.",
                    "Write \"value\", and double a quote within it.");
        }
    }

    private ProblemException unexpected(Syntax syntax) {
        Word word = words.get(at);
        // The stray word may be a password, or a part of one.
        String what = syntax.clause("PASSWORD").isPresent() ? "word " + (at + 1) + " of this line" : shown(word);
        String meant = suggestion(word, syntax.keywords());
        if (meant.isEmpty() && at == 2 && syntax.nounOptional()) {
            meant = suggestion(words.get(1), CommandTable.nouns(syntax.verb()));
        }
        return Command.bad(syntax.name() + " does not take " + what + ".", meant + "See HELP " + syntax.name() + ".");
    }

    private static String shown(Word word) {
        return Command.shown(word.text());
    }

    private static String suggestion(Word word, List<String> keywords) {
        List<String> begun = keywords.stream()
                .filter(keyword -> keyword.startsWith(word.upper()))
                .toList();
        return (begun.isEmpty() ? Spelling.nearest(word.text(), keywords) : Optional.of(String.join(" or ", begun)))
                .map(meant -> "Did you mean " + meant + "? ")
                .orElse("");
    }
}
