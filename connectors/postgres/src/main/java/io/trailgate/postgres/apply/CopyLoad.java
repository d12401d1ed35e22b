package io.trailgate.postgres.apply;

import io.trailgate.core.Bytes;
import io.trailgate.core.Row;
import io.trailgate.core.TableDefinition;
import io.trailgate.core.TableName;
import io.trailgate.core.connector.RowsRejected;
import io.trailgate.core.connector.TableWriter;
import io.trailgate.postgres.session.Session;
import io.trailgate.postgres.session.Sql;
import java.sql.SQLException;
import java.util.stream.Collectors;
import org.postgresql.copy.CopyIn;

/** Sends rows through COPY: in binary as they are, or as escaped text. */
final class CopyLoad implements TableWriter.Load {
    private static final int PIECE = 64 << 10;
    private static final byte[] SIGNATURE = {'P', 'G', 'C', 'O', 'P', 'Y', '\n', -1, '\r', '\n', 0};

    private final Session session;
    private final CopyIn copy;
    private final boolean binary;
    private final int columns;
    private final Bytes out = new Bytes(2 * PIECE);
    private long rows;

    CopyLoad(Session session, TableName table, TableDefinition form) {
        this.session = session;
        binary = form.binary();
        columns = form.columns().size();
        String names =
                form.columns().stream().map(column -> Sql.name(column.name())).collect(Collectors.joining(", "));
        try {
            copy = session.driver()
                    .getCopyAPI()
                    .copyIn("COPY " + Sql.name(table) + " (" + names + ") FROM STDIN"
                            + (binary ? " (FORMAT binary)" : ""));
        } catch (SQLException e) {
            throw Rejections.of(session, e);
        }
        if (binary) {
            out.put(SIGNATURE, 0, SIGNATURE.length).putLong(0);
        }
    }

    @Override
    public void row(byte[] data, int row, int length) {
        rows++;
        if (binary) {
            out.putShort(columns);
            put(data, row, row + length);
            return;
        }
        for (int column = 0, at = row; column < columns; column++, at = Row.next(data, at)) {
            if (Row.length(data, at) < 0) {
                out.putByte('\\').putByte('N');
            } else {
                putEscaped(data, at + 4, Row.next(data, at));
            }
            out.putByte(column == columns - 1 ? '\n' : '\t');
        }
        sendIfFull();
    }

    private void putEscaped(byte[] data, int from, int to) {
        int plain = from;
        for (int at = from; at < to; at++) {
            int c = data[at];
            if (c == '\\' || c == '\t' || c == '\n' || c == '\r') {
                put(data, plain, at);
                out.putByte('\\').putByte(c == '\t' ? 't' : c == '\n' ? 'n' : c == '\r' ? 'r' : c);
                plain = at + 1;
            }
        }
        put(data, plain, to);
    }

    private void put(byte[] data, int from, int to) {
        int at = from;
        do {
            int count = Math.min(PIECE, to - at);
            out.put(data, at, count);
            sendIfFull();
            at += count;
        } while (at < to);
    }

    private void sendIfFull() {
        if (out.size() >= PIECE) {
            send();
        }
    }

    private void send() {
        try {
            copy.writeToCopy(out.array(), 0, out.size());
        } catch (SQLException e) {
            throw Rejections.of(session, e);
        }
        out.truncate(0);
    }

    @Override
    public void finish() {
        if (binary) {
            out.putShort(-1);
        }
        send();
        try {
            long taken = copy.endCopy();
            if (taken != rows) {
                throw Rejections.ofCount(RowsRejected.UNKNOWN, taken, rows);
            }
        } catch (SQLException e) {
            throw Rejections.of(session, e);
        }
    }
}
