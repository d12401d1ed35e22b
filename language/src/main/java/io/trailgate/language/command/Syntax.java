package io.trailgate.language.command;

import io.trailgate.language.Parameter;
import java.util.List;
import java.util.Optional;
/**
 * One command of the table.
 *
 * @param nouns the words of which one follows the verb
 * @param role the least that may run it, or {@link #CLIENT}
 * @param help for a command that is not honoured, why, or what to do in its place
 */
public record Syntax(String section, String verb, List<String> nouns, boolean nounOptional, List<String> values,
        Parameter.Status status, String role, boolean changes, String help, List<Clause> clauses) {
    /** The role of a command that the client runs itself. */
    public static final String CLIENT = "CLIENT";

    /** Unique in the table. */
    public String name() { return nounOptional ? verb : verb + " " + nouns.get(0); }

    public String head() {
        String noun = String.join("|", nouns);
        return (verb + (nouns.isEmpty() ? "" : nounOptional ? " [" + noun + "]" : " " + noun) + " " + String.join(" ", values)).strip();
    }

    public List<Clause> clauses(Parameter.Status wanted) {
        return clauses.stream().filter(clause -> clause.status() == wanted).toList();
    }

    List<String> keywords() {
        return clauses.stream().flatMap(clause -> clause.spellings().stream()).toList();
    }

    Optional<Clause> clause(String keyword) {
        return clauses.stream().filter(clause -> clause.spellings().contains(keyword)).findFirst();
    }
}
