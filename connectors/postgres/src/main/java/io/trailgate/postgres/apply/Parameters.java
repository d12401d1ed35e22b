package io.trailgate.postgres.apply;

import static java.util.Objects.requireNonNull;

import io.trailgate.core.Column;
import io.trailgate.core.Encoding;
import io.trailgate.core.PortableType;
import io.trailgate.core.Row;
import io.trailgate.postgres.session.Session;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.postgresql.core.BaseConnection;
import org.postgresql.util.PGBinaryObject;
import org.postgresql.util.PGobject;

/** Binds values to statements as the bytes that they already are, one by one or a column's worth as an array. */
final class Parameters {
    /** A built-in type that values are sent as. */
    record Wire(String name, int oid, int arrayOid) {}

    private static final int ARRAY_HEADER = 20;

    private final Session session;
    private final Map<String, Wire> wires = new HashMap<>();

    Parameters(Session session) {
        this.session = session;
        session.query(
                        "SELECT typname, oid, typarray FROM pg_type WHERE oid < 10000 AND typtype <> 'c'",
                        row -> new Wire(row.getString(1), row.getInt(2), row.getInt(3)))
                .forEach(wire -> wires.put(wire.name(), wire));
    }

    /** An enum's binary form is its label, so that too goes as text. */
    static boolean sentAsText(Column column) {
        return column.encoding() == Encoding.TEXT || column.type() == PortableType.ENUM;
    }

    Wire wireOf(Column column) {
        Wire wire = requireNonNull(wires.get(sentAsText(column) ? "text" : column.nativeType()));
        var executor = session.call(c -> c.unwrap(BaseConnection.class).getQueryExecutor());
        executor.addBinarySendOid(wire.oid());
        executor.addBinarySendOid(wire.arrayOid());
        return wire;
    }

    static PGobject scalar(Wire wire, byte[] data, int field) throws SQLException {
        int length = Row.length(data, field);
        if (length > 0) {
            return new Binary(wire.name(), length, to -> System.arraycopy(data, field + 4, to, 0, length));
        }
        // The driver would take no bytes for NULL. Whatever is empty in binary is empty in text too.
        PGobject plain = new PGobject();
        plain.setType(wire.name());
        plain.setValue(length == 0 ? "" : null);
        return plain;
    }

    /** After its header, an array's elements have the form of fields. */
    static PGobject array(Wire element, byte[] data, int[] fields) {
        int length = ARRAY_HEADER;
        for (int field : fields) {
            length += Row.next(data, field) - field;
        }
        return new Binary("_" + element.name(), length, to -> {
            ByteBuffer.wrap(to)
                    .putInt(1)
                    .putInt(1)
                    .putInt(element.oid())
                    .putInt(fields.length)
                    .putInt(1);
            int at = ARRAY_HEADER;
            for (int field : fields) {
                int size = Row.next(data, field) - field;
                System.arraycopy(data, field, to, at, size);
                at += size;
            }
        });
    }

    /** Writes straight into the driver's array, so that a large value is copied once. */
    private static final class Binary extends PGobject implements PGBinaryObject {
        private final int length;
        private final Consumer<byte[]> writer;

        Binary(String typeName, int length, Consumer<byte[]> writer) {
            setType(typeName);
            this.length = length;
            this.writer = writer;
        }

        @Override
        public int lengthInBytes() {
            return length;
        }

        @Override
        public void toBytes(byte[] bytes, int offset) {
            if (offset != 0) {
                throw new IllegalArgumentException("the driver gives each parameter an array of its own");
            }
            writer.accept(bytes);
        }

        @Override
        public void setByteValue(byte[] value, int offset) {
            throw new UnsupportedOperationException("parameters are only sent");
        }
    }
}
