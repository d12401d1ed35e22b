package io.trailgate.postgres.source;

import io.trailgate.core.Column;
import io.trailgate.core.Encoding;
import io.trailgate.core.TableDefinition;
import io.trailgate.core.TableName;
import io.trailgate.core.connector.CaptureRequest;
import io.trailgate.core.settings.TableSelection;
import io.trailgate.postgres.catalog.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Which tables stay in a capture, and which join it. */
final class Reselection {
    /** By their registered names: one that was dropped or renamed must show as drift, and not leave unnoticed. */
    private final List<TableDefinition> staying;

    final Set<Long> stayingOids;
    final List<Table> joining;

    Reselection(CaptureRequest registered, TableSelection selection, List<Table> selected) {
        staying = registered.tables().stream()
                .filter(table -> selection.selects(table.name(), table.ancestors()))
                .toList();
        stayingOids = staying.stream().map(TableDefinition::id).collect(Collectors.toSet());
        Set<TableName> names = staying.stream().map(TableDefinition::name).collect(Collectors.toSet());
        joining = selected.stream()
                .filter(table -> !stayingOids.contains(table.relation().oid()) && !names.contains(table.name()))
                .toList();
    }

    /** In order of name and each in its fastest encoding, given the definitions as they are once published. */
    List<TableDefinition> definitions(List<TableDefinition> current) {
        Map<Long, TableDefinition> byOid = current.stream().collect(Collectors.toMap(TableDefinition::id, t -> t));
        List<TableDefinition> tables = new ArrayList<>();
        staying.forEach(was -> tables.add(fastest(was, byOid.get(was.id()))));
        joining.stream()
                .filter(table -> byOid.containsKey(table.relation().oid()))
                .forEach(table -> tables.add(byOid.get(table.relation().oid())));
        tables.sort(Comparator.comparing(TableDefinition::name));
        return tables;
    }

    private static TableDefinition fastest(TableDefinition was, @Nullable TableDefinition now) {
        if (now == null || !now.binary() || !types(now).equals(types(was))) {
            return was;
        }
        return was.withColumns(was.columns().stream()
                .map(column -> column.withEncoding(Encoding.BINARY))
                .toList());
    }

    private static List<String> types(TableDefinition table) {
        return table.columns().stream().map(Column::nativeType).toList();
    }
}
