package io.trailgate.core;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/** What the checks before a set-up found, collected so that the user sees everything at once. */
public final class Findings {
    private static final int NAMES_SHOWN = 20;

    private final List<Problem> problems = new ArrayList<>();
    private final List<String> sourceChanges = new ArrayList<>();
    private final List<String> targetChanges = new ArrayList<>();
    private final List<String> homeNeeds = new ArrayList<>();
    private final List<String> notCarried = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();

    /** Something that must be mended before anything is changed. */
    public void problem(String code, String what, String remedy) {
        problems.add(new Problem(code, what, remedy));
    }

    public void problems(List<Problem> found) {
        problems.addAll(found);
    }

    public void sourceChange(String change) {
        sourceChanges.add(change);
    }

    public void targetChange(String change) {
        targetChanges.add(change);
    }

    public void homeNeed(String need) {
        homeNeeds.add(need);
    }

    public void notCarried(String what) {
        notCarried.add(what);
    }

    public void warning(String what) {
        warnings.add(what);
    }

    public List<Problem> problems() {
        return List.copyOf(problems);
    }

    public List<String> sourceChanges() {
        return List.copyOf(sourceChanges);
    }

    public List<String> targetChanges() {
        return List.copyOf(targetChanges);
    }

    public List<String> homeNeeds() {
        return List.copyOf(homeNeeds);
    }

    public List<String> notCarried() {
        return List.copyOf(notCarried);
    }

    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    /** Joins names for a sentence, cutting a long list short. */
    public static String list(Collection<?> names) {
        String shown = names.stream().limit(NAMES_SHOWN).map(String::valueOf).collect(Collectors.joining(", "));
        return names.size() > NAMES_SHOWN ? shown + " and " + (names.size() - NAMES_SHOWN) + " more" : shown;
    }
}
