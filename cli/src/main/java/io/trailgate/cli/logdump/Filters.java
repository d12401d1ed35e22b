package io.trailgate.cli.logdump;

import io.trailgate.core.Csn;
import java.util.ArrayList;
import java.util.List;

/** What the {@code FILTER} commands have said so far. */
final class Filters {
    private static final int MOST = 100;

    private final List<Filter> included = new ArrayList<>();
    private final List<Filter> excluded = new ArrayList<>();
    private boolean matchAll;

    void command(Words words) {
        if (words.accept("CLEAR")) {
            included.clear();
            excluded.clear();
            matchAll = false;
        } else if (words.accept("MATCH")) {
            matchAll = words.choice("ALL or ANY", "ALL", "ANY").equals("ALL");
        } else if (included.size() + excluded.size() == MOST) {
            throw Words.bad("There may be " + MOST + " filters.", "Use wildcards, or FILTER CLEAR.");
        } else {
            boolean include = words.accept("INCLUDE", "INC") || !words.accept("EXCLUDE", "EXC");
            Filter filter = condition(words);
            words.end();
            (include ? included : excluded).add(filter);
        }
    }

    private static Filter condition(Words words) {
        return switch (words.choice("FILENAME, RECTYPE, STRING or CSN", "FILENAME", "RECTYPE", "STRING", "CSN")) {
            case "FILENAME" -> Filter.tables("FILENAME", words.word("a table"));
            case "RECTYPE" -> Filter.operations(words.word("an operation"));
            case "STRING" -> Filter.text(words.text("a text"));
            default -> {
                Csn from = Csn.ofUser(words.word("a CSN"));
                yield Filter.csns(from, words.more() ? Csn.ofUser(words.word("a CSN")) : from);
            }
        };
    }

    Filter combined() {
        Filter wanted =
                included.stream().reduce(matchAll ? Filter::and : Filter::or).orElse(Filter.ALL);
        return excluded.stream().map(Filter::negate).reduce(wanted, Filter::and);
    }
}
