package io.trailgate.cli.logdump;

import io.trailgate.core.Change;
import io.trailgate.core.Column;
import io.trailgate.core.Csn;
import io.trailgate.core.Row;
import io.trailgate.core.TableDefinition;
import io.trailgate.core.connector.Connector;
import io.trailgate.core.connector.ValueText;
import io.trailgate.trail.FileScan;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The record in hand of one file. Values are turned into text only when they are asked for. */
final class Cursor implements AutoCloseable {
    private final FileScan scan;
    private final Map<Integer, Table> tables = new HashMap<>();
    private @Nullable Connector connector;
    private boolean again;

    /** A value that the record holds; null text is NULL. */
    record Field(
            Column column, int index, int length, @Nullable String text) {
        boolean unchanged() {
            return length == Row.UNCHANGED;
        }
    }

    private record Table(String name, List<ValueText> codecs) {}

    Cursor(FileScan scan) {
        this.scan = scan;
    }

    FileScan scan() {
        return scan;
    }

    boolean next() {
        boolean found = again || scan.next();
        again = false;
        return found;
    }

    /** Makes {@link #next} come to this record once more. */
    void putBack() {
        again = true;
    }

    Kind kind() {
        return Kind.of(scan.operation());
    }

    /** In a load, whose transactions are numbered chunks, that of the snapshot. */
    Csn csn() {
        return scan.header().load()
                ? scan.header().tables().get(0).after()
                : scan.commit().csn();
    }

    Instant time() {
        return Instant.EPOCH.plus(scan.commit().timeMicros(), ChronoUnit.MICROS);
    }

    int length() {
        return kind() == Kind.ABANDON ? 0 : scan.change().size() - Change.FRAME;
    }

    TableDefinition definition() {
        return scan.header().tables().get(scan.table()).table();
    }

    String tableName() {
        return table().name();
    }

    private Table table() {
        return tables.computeIfAbsent(
                scan.table(),
                number -> new Table(
                        definition().name().toString(),
                        definition().columns().stream().map(connector()::textOf).toList()));
    }

    private Connector connector() {
        if (connector == null) {
            connector = Connector.serving(scan.header().source().engine());
        }
        return connector;
    }

    /** Empty if the record has no such image. */
    List<Field> before() {
        return hasRows() ? image(Change.oldKey(0), Change.after(scan.change().array(), 0)) : List.of();
    }

    List<Field> after() {
        return hasRows()
                ? image(Change.after(scan.change().array(), 0), scan.change().size())
                : List.of();
    }

    private boolean hasRows() {
        return kind() != Kind.TRUNCATE && kind() != Kind.ABANDON;
    }

    private List<Field> image(int from, int to) {
        byte[] data = scan.change().array();
        List<Column> columns = definition().columns();
        List<ValueText> codecs = table().codecs();
        List<Field> fields = new ArrayList<>();
        for (int at = from, i = 0; at < to; at = Row.next(data, at), i++) {
            int length = Row.length(data, at);
            if (length != Row.ABSENT) {
                String text = length < 0 ? null : codecs.get(i).of(ByteBuffer.wrap(data, at + 4, length));
                fields.add(new Field(columns.get(i), i, length, text));
            }
        }
        return fields;
    }

    @Override
    public void close() {
        scan.close();
    }
}
