package io.trailgate.core.settings;

import java.util.Arrays;

/**
 * One part of a name in a parameter. Unquoted, it ignores case, {@code *} stands for any run of characters and
 * {@code ?} for one. Quoted, it is exact.
 */
public record NamePattern(String text, boolean quoted) {
    public static final NamePattern ANY = new NamePattern("*", false);

    public static NamePattern exact(String name) {
        return new NamePattern(name, true);
    }

    public boolean hasWildcard() {
        return !quoted && (text.contains("*") || text.contains("?"));
    }

    public boolean matches(String name) {
        if (!hasWildcard()) {
            return quoted ? text.equals(name) : text.equalsIgnoreCase(name);
        }
        int[] pattern = text.codePoints().map(Character::toLowerCase).toArray();
        int[] given = name.codePoints().map(Character::toLowerCase).toArray();
        // Going back only to the latest star keeps the time bounded, which a regular expression would not.
        int star = -1;
        int starMatchedTo = 0;
        int p = 0;
        for (int g = 0; g < given.length; ) {
            if (p < pattern.length && pattern[p] == '*') {
                star = p++;
                starMatchedTo = g;
            } else if (p < pattern.length && (pattern[p] == '?' || pattern[p] == given[g])) {
                p++;
                g++;
            } else if (star >= 0) {
                p = star + 1;
                g = ++starMatchedTo;
            } else {
                return false;
            }
        }
        return Arrays.stream(pattern, p, pattern.length).allMatch(c -> c == '*');
    }

    /** As it is written in a parameter file. */
    @Override
    public String toString() {
        return quoted ? '"' + text.replace("\"", "\"\"") + '"' : text;
    }
}
