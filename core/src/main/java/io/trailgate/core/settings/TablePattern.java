package io.trailgate.core.settings;

import io.trailgate.core.TableName;
import java.util.List;

/** A two-part table name in a parameter, perhaps with wildcards. */
public record TablePattern(NamePattern schema, NamePattern table) {
    public static final TablePattern ALL = new TablePattern(NamePattern.ANY, NamePattern.ANY);

    public static TablePattern exact(TableName name) {
        return new TablePattern(NamePattern.exact(name.schema()), NamePattern.exact(name.name()));
    }

    public boolean matches(TableName name) {
        return schema.matches(name.schema()) && table.matches(name.name());
    }

    /** A pattern that names a partitioned table covers its partitions. */
    public boolean covers(TableName name, List<TableName> ancestors) {
        return matches(name) || ancestors.stream().anyMatch(this::matches);
    }

    @Override
    public String toString() {
        return schema + "." + table;
    }
}
