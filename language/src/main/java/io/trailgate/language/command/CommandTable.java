package io.trailgate.language.command;

import io.trailgate.language.Parameter;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
/** The one table of commands, {@code commands.txt}, behind parsing, help, completion and the manual. */
public final class CommandTable {
    private static final List<Syntax> ALL = read();

    private CommandTable() {}

    public static List<Syntax> all() { return ALL; }

    static List<String> verbs() {
        return ALL.stream().map(Syntax::verb).distinct().toList();
    }

    static List<Syntax> withVerb(String verb) {
        return ALL.stream().filter(syntax -> syntax.verb().equals(verb)).toList();
    }

    static List<String> nouns(String verb) {
        return withVerb(verb).stream().flatMap(syntax -> syntax.nouns().stream()).toList();
    }

    private static List<Syntax> read() {
        List<Syntax> table = new ArrayList<>();
        Map<String, List<Clause>> sets = new HashMap<>();
        List<Clause> clauses = new ArrayList<>();
        String section = "";
        for (String line : text().split("\n", -1)) {
            if (line.startsWith("=")) {
                section = line.substring(1).strip();
            } else if (line.startsWith("@")) {
                clauses = new ArrayList<>();
                sets.put(line.strip(), clauses);
            } else if (line.startsWith("  @")) {
                clauses.addAll(requireNonNull(sets.get(line.strip())));
            } else if (!line.isBlank() && !line.startsWith("#")) {
                Row row = Row.of(line.strip());
                clauses = line.startsWith(" ") ? clauses : new ArrayList<>();
                for (String item : row.items()) {
                    List<String> words = List.of(item.strip().split(" ", -1));
                    if (line.startsWith(" ")) {
                        clauses.add(new Clause(spellings(words.get(0)), words.subList(1, words.size()), row.status(), row.cell(0), row.mark() == '+'));
                    } else {
                        table.add(command(section, words, row, Collections.unmodifiableList(clauses)));
                    }
                }
            }
        }
        return List.copyOf(table);
    }

    private static Syntax command(String section, List<String> words, Row row, List<Clause> clauses) {
        boolean hasNoun = words.size() > 1 && !words.get(1).contains("<");
        boolean honoured = row.status() == Parameter.Status.HONOURED;
        return new Syntax(section, words.get(0), hasNoun ? spellings(words.get(1)) : List.of(),
                !hasNoun || words.get(1).startsWith("["), words.subList(hasNoun ? 2 : 1, words.size()), row.status(),
                honoured ? row.cell(0) : "USER", row.cell(1).equals("changes"), row.cell(honoured ? 2 : 0), clauses);
    }

    private static List<String> spellings(String word) {
        return List.of(word.replace("[", "").replace("]", "").split("\\|", -1));
    }

    private record Row(char mark, List<String> items, List<String> cells) {
        static Row of(String line) {
            List<String> cells = List.of(line.replace(" :: ", "\t").split("\t", -1));
            char mark = line.charAt(0);
            return new Row(mark, List.of(cells.get(0).substring(Character.isLetter(mark) ? 0 : 1).split(";", -1)), cells.subList(1, cells.size()));
        }

        Parameter.Status status() {
            return mark == '~' ? Parameter.Status.NOTICE : mark == '!' ? Parameter.Status.REFUSED : Parameter.Status.HONOURED;
        }

        String cell(int index) { return index < cells.size() ? cells.get(index) : ""; }
    }

    private static String text() {
        try (InputStream in = requireNonNull(CommandTable.class.getResourceAsStream("commands.txt"))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
