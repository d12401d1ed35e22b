package io.trailgate.cli.logdump;

import io.trailgate.core.Csn;
import io.trailgate.core.Problem;
import io.trailgate.core.TableDefinition;
import io.trailgate.core.settings.TableSelection;
import io.trailgate.language.Names;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A test of records. */
public final class Filter {
    public static final Filter ALL = new Filter(record -> true);

    private final Predicate<Cursor> test;

    private Filter(Predicate<Cursor> test) {
        this.test = test;
    }

    /** The option names the text in messages. */
    public static Filter tables(String option, String patterns) {
        TableSelection selection = new TableSelection(Names.tables(option, patterns), List.of());
        IdentityHashMap<TableDefinition, Boolean> known = new IdentityHashMap<>();
        return new Filter(record -> known.computeIfAbsent(
                record.definition(), table -> selection.selects(table.name(), table.ancestors())));
    }

    /** By name or by Logdump's number, between commas. */
    public static Filter operations(String names) {
        Set<Kind> kinds = EnumSet.noneOf(Kind.class);
        for (String name : names.strip().split("\\s*,\\s*", -1)) {
            kinds.add(Arrays.stream(Kind.values())
                    .filter(kind -> kind.name().equalsIgnoreCase(name) || name.equals(Integer.toString(kind.ioType())))
                    .findFirst()
                    .orElseThrow(() -> new Problem(
                                    "BAD_COMMAND",
                                    "'" + name + "' is no operation.",
                                    "Write insert, update, delete or truncate.")
                            .stop()));
        }
        return new Filter(record -> kinds.contains(record.kind()));
    }

    /** Both ends are included. */
    public static Filter csns(Csn from, Csn to) {
        return new Filter(record -> !from.isAfter(record.csn()) && !record.csn().isAfter(to));
    }

    public static Filter text(String text) {
        return new Filter(record -> Stream.concat(record.before().stream(), record.after().stream())
                .anyMatch(field -> field.text() != null && field.text().contains(text)));
    }

    public Filter and(Filter other) {
        return new Filter(test.and(other.test));
    }

    Filter or(Filter other) {
        return new Filter(test.or(other.test));
    }

    Filter negate() {
        return new Filter(test.negate());
    }

    /** An abandon record always passes, since it voids changes that may have been shown. */
    boolean passes(Cursor record) {
        return record.kind() == Kind.ABANDON || test.test(record);
    }
}
