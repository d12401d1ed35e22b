package io.trailgate.core.settings;

import io.trailgate.core.TableName;
import java.util.List;

/** Which tables are meant: those that a pattern includes and none excludes. */
public record TableSelection(List<TablePattern> included, List<TablePattern> excluded) {
    public static final TableSelection ALL = new TableSelection(List.of(TablePattern.ALL), List.of());

    public boolean selects(TableName name, List<TableName> ancestors) {
        return included.stream().anyMatch(pattern -> pattern.covers(name, ancestors))
                && excluded.stream().noneMatch(pattern -> pattern.covers(name, ancestors));
    }
}
