package io.trailgate.trail;

import io.trailgate.core.Bytes;
import io.trailgate.core.Column;
import io.trailgate.core.Commit;
import io.trailgate.core.Csn;
import io.trailgate.core.DatabaseIdentity;
import io.trailgate.core.Encoding;
import io.trailgate.core.PortableType;
import io.trailgate.core.TableDefinition;
import io.trailgate.core.TableName;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The records that are not changes. A record is a type byte, a 32-bit length and a body; a reader ignores what it does
 * not know at the end of a body. It skips an unknown record if the type's high bit is set, and otherwise stops.
 */
final class Records {
    static final int HEADER = 'H';
    static final int BEGIN = 'B';
    static final int COMMIT = 'C';
    static final int ABANDON = 'A';
    static final int POSITION = 'P';
    static final int RESUME_STATE = 'S';
    static final int OPTIONAL = 0x80;
    static final int HEARTBEAT = OPTIONAL | 'H';

    private Records() {}

    /** Starts a record, and returns the mark that {@link #end} needs. */
    static int start(Bytes out, int type) {
        return out.putByte(type).putInt(0).size();
    }

    static void end(Bytes out, int mark) {
        out.setInt(mark - 4, out.size() - mark);
    }

    static void writeCommit(Bytes out, Commit commit) {
        commit.csn().write(out);
        out.putLong(commit.timeMicros()).putLong(commit.xid());
        if (commit.origin().isEmpty()) {
            out.putInt(0);
        } else {
            out.putString(commit.origin());
        }
    }

    static Commit readCommit(ByteBuffer in) {
        return new Commit(Csn.read(in), in.getLong(), in.getLong(), Bytes.getString(in));
    }

    static void writeHeader(Bytes out, TrailHeader header) {
        int mark = start(out, HEADER);
        out.putString(header.trailId().toString()).putInt(header.sequence()).putLong(header.previousLength());
        out.putString(header.writer());
        out.putString(header.source().engine()).putString(header.source().log());
        out.putString(header.source().container());
        header.after().write(out);
        writeList(out, Stream.ofNullable(header.open()).toList(), commit -> writeCommit(out, commit));
        out.putString(header.resumeState());
        writeList(out, header.tables(), coverage -> {
            writeTable(out, coverage.table());
            coverage.after().write(out.putString(coverage.selection()));
        });
        end(out.putByte(header.load() ? 1 : 0), mark);
    }

    static TrailHeader readHeader(ByteBuffer in) {
        return new TrailHeader(
                UUID.fromString(Bytes.getString(in)),
                in.getInt(),
                in.getLong(),
                Bytes.getString(in),
                new DatabaseIdentity(Bytes.getString(in), Bytes.getString(in), Bytes.getString(in)),
                Csn.read(in),
                readList(in, () -> readCommit(in)).stream().findFirst().orElse(null),
                Bytes.getString(in),
                readList(in, () -> new TrailHeader.Coverage(readTable(in), Bytes.getString(in), Csn.read(in))),
                in.get() != 0);
    }

    private static void writeTable(Bytes out, TableDefinition table) {
        writeName(out.putLong(table.id()).putString(table.container()), table.name());
        writeList(out, table.ancestors(), name -> writeName(out, name));
        writeList(out, table.columns(), column -> {
            out.putInt(column.id())
                    .putString(column.name())
                    .putString(column.type().name());
            out.putString(column.nativeType()).putInt(column.modifier());
            out.putString(column.encoding().name()).putByte(column.key() ? 1 : 0);
        });
        writeList(
                out,
                table.notes().entrySet(),
                note -> out.putString(note.getKey()).putString(note.getValue()));
    }

    private static TableDefinition readTable(ByteBuffer in) {
        return new TableDefinition(
                in.getLong(),
                Bytes.getString(in),
                readName(in),
                readList(in, () -> readName(in)),
                readList(in, () -> readColumn(in)),
                readList(in, () -> Map.entry(Bytes.getString(in), Bytes.getString(in))).stream()
                        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }

    private static Column readColumn(ByteBuffer in) {
        return new Column(
                in.getInt(),
                Bytes.getString(in),
                PortableType.valueOf(Bytes.getString(in)),
                Bytes.getString(in),
                in.getInt(),
                Encoding.valueOf(Bytes.getString(in)),
                in.get() != 0);
    }

    private static void writeName(Bytes out, TableName name) {
        out.putString(name.schema()).putString(name.name());
    }

    private static TableName readName(ByteBuffer in) {
        return new TableName(Bytes.getString(in), Bytes.getString(in));
    }

    private static <T> void writeList(Bytes out, Collection<T> items, Consumer<T> writeItem) {
        out.putInt(items.size());
        items.forEach(writeItem);
    }

    private static <T> List<T> readList(ByteBuffer in, Supplier<T> readItem) {
        List<T> items = new ArrayList<>();
        for (int count = in.getInt(); count > 0; count--) {
            items.add(readItem.get());
        }
        return items;
    }
}
