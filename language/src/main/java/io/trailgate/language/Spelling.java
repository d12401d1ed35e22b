package io.trailgate.language;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;

/** Finds what a mistyped word was meant to be. */
public final class Spelling {
    private Spelling() {}

    /** The first of the closest candidates, whatever their case, if a slip of the hand explains the difference. */
    public static Optional<String> nearest(String word, Collection<String> candidates) {
        String typed = word.toUpperCase(Locale.ROOT);
        int allowed = Math.min(3, 1 + typed.length() / 6);
        String best = null;
        for (String candidate : candidates) {
            if (Math.abs(candidate.length() - typed.length()) <= allowed) {
                int distance = distance(typed, candidate.toUpperCase(Locale.ROOT));
                if (distance <= allowed) {
                    best = candidate;
                    allowed = distance - 1;
                }
            }
        }
        return Optional.ofNullable(best);
    }

    /** Counts letters that are added, dropped, replaced or swapped with their neighbour. */
    private static int distance(String a, String b) {
        int[][] cost = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                int replaced = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                cost[i][j] = Math.min(replaced, 1 + Math.min(cost[i - 1][j], cost[i][j - 1]));
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
                }
            }
        }
        return cost[a.length()][b.length()];
    }
}
