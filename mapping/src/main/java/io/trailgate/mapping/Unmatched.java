package io.trailgate.mapping;

import io.trailgate.core.Problem;
import io.trailgate.core.TableDefinition;
import io.trailgate.core.settings.TablePattern;
import java.util.List;

/** A pattern that selects nothing is most likely mistyped, and must not pass for a job done. */
public final class Unmatched {
    private Unmatched() {}

    public static List<Problem> patterns(List<TablePattern> patterns, List<TableDefinition> selected) {
        return patterns.stream()
                .filter(pattern ->
                        selected.stream().noneMatch(table -> pattern.covers(table.name(), table.ancestors())))
                .map(pattern -> new Problem(
                        "NO_SUCH_TABLE",
                        pattern + " matches no table of the source that is selected and can be carried.",
                        "Check the spelling and the database's name. Views, unlogged and foreign tables do not count."))
                .toList();
    }
}
