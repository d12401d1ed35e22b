package io.trailgate.postgres.catalog;

import io.trailgate.core.TableName;
import java.util.List;

/**
 * An entry of {@code pg_class} that has rows of some kind.
 *
 * @param kind its {@code relkind}
 */
public record Relation(
        long oid, TableName name, List<TableName> ancestors, char kind, boolean logged, boolean ofExtension) {
    /** Whether it holds rows whose changes reach the log. An extension fills its own tables when it is created. */
    public boolean carried() {
        return kind == 'r' && logged && !ofExtension;
    }

    /** Plain or materialized. */
    public boolean view() {
        return kind == 'v' || kind == 'm';
    }

    public boolean partitioned() {
        return kind == 'p';
    }
}
