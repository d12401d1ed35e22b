package io.trailgate.core.settings;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The parameter file of an Extract, a load Extract or a pump.
 *
 * @param alias a pump needs none
 * @param sourceIsTable whether the file itself says that it is for a load
 */
public record ExtractSettings(
        String name,
        @Nullable Alias alias,
        List<Output> outputs,
        List<TablePattern> excluded,
        List<Restriction> restrictions,
        boolean sourceIsTable,
        Reporting reporting) {
    /** A {@code SQLPREDICATE}, as written: it follows the table's name in a load's query. */
    public record Restriction(TablePattern tables, String sql) {}

    /** One that captures into one trail. */
    public static ExtractSettings plain(String name, Alias alias, String trail, TableSelection tables) {
        return new ExtractSettings(
                name,
                alias,
                List.of(Output.local(trail, tables.included())),
                tables.excluded(),
                List.of(),
                false,
                Reporting.NONE);
    }

    /** The tables of all its trails. */
    public TableSelection tables() {
        return new TableSelection(
                outputs.stream().flatMap(output -> output.tables().stream()).toList(), excluded);
    }

    public TableSelection tablesOf(Output output) {
        return new TableSelection(output.tables(), excluded);
    }
}
