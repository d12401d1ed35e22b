package io.trailgate.postgres.session;

import io.trailgate.core.TableName;
import java.util.Collection;
import java.util.stream.Collectors;

/** Puts users' text into SQL as text. */
public final class Sql {
    private Sql() {}

    public static String name(String identifier) {
        return '"' + identifier.replace("\"", "\"\"") + '"';
    }

    public static String name(TableName table) {
        return name(table.schema()) + "." + name(table.name());
    }

    /** Relies on {@code standard_conforming_strings}, which every session sets. */
    public static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    /** The text form of an {@code oid[]}. */
    public static String oids(Collection<Long> oids) {
        return oids.stream().map(String::valueOf).collect(Collectors.joining(",", "{", "}"));
    }

    /** Each table with {@code ONLY}, so that inheritance children stay out. */
    public static String only(Collection<TableName> tables) {
        return tables.stream().map(table -> "ONLY " + name(table)).collect(Collectors.joining(", "));
    }
}
