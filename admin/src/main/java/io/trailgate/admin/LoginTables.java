package io.trailgate.admin;

import io.trailgate.core.connector.Upkeep;
import io.trailgate.core.settings.TableSelection;
import io.trailgate.language.Names;
import java.util.List;
import java.util.regex.Pattern;

/** Reads names of tables in the database of a login, which may stand before the schema as a PDB does. */
public final class LoginTables {
    private static final String SCHEMA_FOLLOWS = "(?=([^.,\"]++|\"[^\"]*+\")\\.)";

    private LoginTables() {}

    /** The subject is what a refusal calls the text. */
    public static TableSelection read(Upkeep database, String subject, String text) {
        String container = "(?i)^" + Pattern.quote(database.identity().container() + ".") + SCHEMA_FOLLOWS;
        return new TableSelection(Names.tables(subject, text.replaceFirst(container, "")), List.of());
    }
}
