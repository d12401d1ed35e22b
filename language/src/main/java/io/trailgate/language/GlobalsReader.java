package io.trailgate.language;

import io.trailgate.core.TableName;
import io.trailgate.core.settings.Globals;
import io.trailgate.core.settings.NamePattern;
import io.trailgate.language.Parameter.Place;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads {@code GLOBALS}. */
final class GlobalsReader {
    private final Statements file;
    private @Nullable String schema;
    private @Nullable Named checkpoints;

    private record Named(Token at, @Nullable String schema, String table) {}

    GlobalsReader(String source, String text) {
        file = new Statements(Place.GLOBALS, source, text, name -> {
            throw new IllegalStateException("GLOBALS admits no INCLUDE");
        });
    }

    Parsed<Globals> read() {
        file.read(this::parameter);
        if (checkpoints == null) {
            return file.parsed(new Globals(schema, null));
        }
        String owner = checkpoints.schema() == null ? schema : checkpoints.schema();
        if (owner == null) {
            throw checkpoints.at().error("The checkpoint table has no schema.", "Write schema.table, or add GGSCHEMA.");
        }
        return file.parsed(new Globals(schema, new TableName(owner, checkpoints.table())));
    }

    private void parameter(Token keyword) {
        file.once(keyword, keyword.text());
        String first = identifier();
        switch (keyword.text()) {
            case "GGSCHEMA" -> schema = first;
            case "CHECKPOINTTABLE" ->
                checkpoints = file.tokens().skip(Token.Kind.DOT)
                        ? new Named(keyword, first, identifier())
                        : new Named(keyword, null, first);
            default -> throw Statements.unread(keyword);
        }
    }

    /** Folded as PostgreSQL folds it. */
    private String identifier() {
        Token at = file.tokens().peek();
        NamePattern name = file.tokens().namePart();
        if (name.hasWildcard()) {
            throw at.error("A wildcard cannot stand here.", "Write the whole name.");
        }
        return name.quoted() ? name.text() : name.text().toLowerCase(Locale.ROOT);
    }
}
