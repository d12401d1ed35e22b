package io.trailgate.language.command;

import io.trailgate.core.ProblemException;
import io.trailgate.language.Parameter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
/** What the table tells a user: help, and the words that may come next. */
public final class Help {
    private static final int WIDTH = 100;

    private Help() {}

    /** All commands for no words, and else the details of those that begin with them. */
    public static List<String> on(String topic) {
        List<Word> words = Word.split(topic);
        if (words.isEmpty()) {
            return overview();
        }
        Optional<String> verb = words.get(0).among(CommandTable.verbs());
        List<Syntax> found;
        if (words.size() > 1) {
            found = List.of(new CommandReader(topic).head().syntax());
        } else if (verb.isPresent()) {
            found = CommandTable.withVerb(verb.get());
        } else {
            found = CommandTable.all().stream().filter(syntax -> words.get(0).among(syntax.nouns()).isPresent()).toList();
        }
        return (found.isEmpty() ? List.of(new CommandReader(topic).head().syntax()) : found).stream().flatMap(syntax -> details(syntax).stream()).toList();
    }

    private static List<String> overview() {
        List<String> lines = new ArrayList<>();
        String section = "";
        for (Syntax syntax : CommandTable.all()) {
            if (!syntax.section().equals(section)) {
                section = syntax.section();
                lines.addAll(List.of("", section + ":"));
            }
            if (syntax.status() == Parameter.Status.HONOURED) {
                lines.add("  " + syntax.head());
            }
        }
        lines.addAll(List.of("", "HELP and a command's first words explain it, such as HELP ADD EXTRACT."));
        return lines;
    }

    private static List<String> details(Syntax syntax) {
        List<String> lines = new ArrayList<>(List.of("", syntax.head()));
        for (Clause clause : syntax.clauses(Parameter.Status.HONOURED)) {
            String last = lines.get(lines.size() - 1);
            if (last.length() + clause.toString().length() < WIDTH) {
                lines.set(lines.size() - 1, last + " [" + clause + "]");
            } else {
                lines.add("    [" + clause + "]");
            }
        }
        lines.add("  " + (syntax.status() == Parameter.Status.HONOURED ? "" : "It is " + syntax.status().label() + ". ") + syntax.help());
        return Stream.concat(lines.stream(), exceptions(syntax).stream().map(line -> "  " + line)).toList();
    }

    /** A sentence or two for each set of clauses that are not honoured for one reason. */
    public static List<String> exceptions(Syntax syntax) {
        Map<String, List<String>> byReason = new LinkedHashMap<>();
        for (Clause clause : syntax.clauses()) {
            if (clause.status() != Parameter.Status.HONOURED) {
                byReason.computeIfAbsent(clause.status().label() + ". " + clause.remark(), unused -> new ArrayList<>()).add(clause.name());
            }
        }
        return byReason.entrySet().stream().map(each -> String.join(", ", each.getValue()) + ": " + each.getKey()).toList();
    }

    /** The keywords that may follow these whole words. */
    public static List<String> next(String typed) {
        List<Word> words = Word.split(typed);
        Optional<String> verb = Lines.verb(typed);
        if (words.isEmpty() || verb.isEmpty()) {
            return words.isEmpty() ? CommandTable.verbs() : List.of();
        }
        if (verb.get().equals("HELP")) {
            return next(typed.substring(words.get(0).end()));
        }
        if (words.size() == 1 && !CommandTable.nouns(verb.get()).isEmpty()) {
            return CommandTable.nouns(verb.get());
        }
        try {
            return new CommandReader(typed).head().syntax().clauses(Parameter.Status.HONOURED).stream()
                    .filter(clause -> words.stream().noneMatch(word -> clause.spellings().contains(word.upper())))
                    .flatMap(clause -> clause.spellings().stream()).toList();
        } catch (ProblemException e) {
            return List.of();
        }
    }
}
