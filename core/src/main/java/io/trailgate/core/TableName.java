package io.trailgate.core;

import java.util.regex.Pattern;

/** A table's name within its container (a PostgreSQL database), spelled as the catalog stores it. */
public record TableName(String schema, String name) implements Comparable<TableName> {
    private static final Pattern PLAIN = Pattern.compile("[a-z_][a-z0-9_]*");

    @Override
    public int compareTo(TableName other) {
        int bySchema = schema.compareTo(other.schema);
        return bySchema != 0 ? bySchema : name.compareTo(other.name);
    }

    /** The name for people: parts that are not plain lower case stand in double quotes. */
    @Override
    public String toString() {
        return show(schema) + "." + show(name);
    }

    public static String show(String identifier) {
        return PLAIN.matcher(identifier).matches() ? identifier : '"' + identifier.replace("\"", "\"\"") + '"';
    }
}
