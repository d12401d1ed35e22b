package io.trailgate.server.routes;

import io.trailgate.core.settings.TablePattern;
import io.trailgate.server.http.Body;
import java.util.List;

/** A path's {@code ruleset}, as far as it chooses tables by name. */
record Ruleset(List<TablePattern> included, List<TablePattern> excluded) {
    private static final String REMEDY = "A path filters by table alone. Give tables and excludedTables.";

    /** One rule, or several under {@code rules}. */
    static Ruleset read(Body ruleset) {
        boolean several = ruleset.get("rules").isGiven();
        List<Body> rules = several
                ? ruleset.only("name description relation rules").get("rules").items()
                : List.of(ruleset);
        Ruleset read = new Ruleset(tables(rules, "include"), tables(rules, "exclude"));
        // Anything but a union of like rules could be read in two ways, and the wrong one drops rows.
        ruleset.refuseIf(
                rules.size() > 1
                        && (!ruleset.get("relation").text("").equalsIgnoreCase("or")
                                || (!read.included.isEmpty() && !read.excluded.isEmpty())),
                "Join rules of one action with the relation or. Or give tables and excludedTables.");
        return read;
    }

    private static List<TablePattern> tables(List<Body> rules, String action) {
        return rules.stream()
                .filter(rule -> rule.only("name description action filter")
                        .get("action")
                        .word("include", "exclude")
                        .equals(action))
                .flatMap(rule -> {
                    Body filter = rule.get("filter");
                    filter.refuseIf(
                            !filter.fields().equals(List.of("objectNames"))
                                    || filter.get("objectNames").items().isEmpty(),
                            REMEDY);
                    return filter.get("objectNames").items().stream();
                })
                .flatMap(name -> Values.tables(name).stream())
                .toList();
    }
}
