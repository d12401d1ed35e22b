package io.trailgate.language;

import static java.util.stream.Collectors.joining;

import io.trailgate.core.ProblemException;
import io.trailgate.language.Parameter.Place;
import io.trailgate.language.Parameter.Status;
import java.util.List;

/** Looks keywords up, and says why one cannot stand where it does. */
final class Keywords {
    private Keywords() {}

    /** The prefix leads the names of a parameter's options, such as {@code "DBOPTIONS "}. */
    static Parameter admit(Token word, String prefix, Place place) {
        Parameter parameter = Parameters.exactly(word.text().startsWith("#") ? "MACRO" : prefix + word.text())
                .orElseThrow(() -> unknown(word, prefix, place));
        if (parameter.status() == Status.REFUSED) {
            throw refusal(word, parameter);
        }
        if (!parameter.places().contains(place)) {
            throw word.error(
                    parameter.name() + " belongs in "
                            + parameter.places().stream().map(Place::label).collect(joining(" or ")) + ", not in "
                            + place.label() + ".",
                    parameter.meaning() + " Move it there, or remove it.");
        }
        return parameter;
    }

    static void refuseIfListed(Token word) {
        Parameters.exactly(word.text())
                .filter(parameter -> parameter.status() == Status.REFUSED)
                .ifPresent(parameter -> {
                    throw refusal(word, parameter);
                });
    }

    private static ProblemException refusal(Token word, Parameter parameter) {
        return word.error(parameter.name() + " is not supported.", parameter.remark());
    }

    private static ProblemException unknown(Token word, String prefix, Place place) {
        if (word.text().startsWith("_")) {
            return word.error(
                    word.describe() + " is an undocumented option, whose effect Trailgate cannot know.", "Remove it.");
        }
        List<String> names = Parameters.all().stream()
                .filter(known -> known.places().contains(place) && known.name().startsWith(prefix))
                .map(known -> known.name().substring(prefix.length()))
                .toList();
        String what = prefix.isEmpty() ? "a parameter of " + place.label() : "an option of " + prefix.strip();
        return unknown(word, what, names);
    }

    static ProblemException unknown(Token word, String what, List<String> names) {
        return word.error(
                word.describe() + " is not " + what + " that Trailgate knows.",
                Spelling.nearest(word.text(), names)
                        .map(name -> "Did you mean " + name + "?")
                        .orElse("Remove it, or look it up in docs/parameters.md."));
    }
}
