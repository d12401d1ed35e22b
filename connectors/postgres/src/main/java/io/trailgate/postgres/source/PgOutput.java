package io.trailgate.postgres.source;

import static java.util.Objects.requireNonNull;

import io.trailgate.core.Commit;
import io.trailgate.core.Csn;
import io.trailgate.core.Ints;
import io.trailgate.core.Operation;
import io.trailgate.core.Problem;
import io.trailgate.core.TableDefinition;
import io.trailgate.core.TableName;
import io.trailgate.core.connector.CaptureRequest;
import io.trailgate.core.connector.ChangeSink;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns the messages of {@code pgoutput}, protocol 2, into whole transactions. */
final class PgOutput implements AutoCloseable {
    /** From 1970 to the protocol's year 2000. */
    static final long EPOCH_MICROS = 946_684_800_000_000L;

    /** A commit that is sent this long after it was made shows a backlog. */
    private static final long BEHIND_MICROS = 100_000;

    /** So does a transaction of this size, as long as it is coming in. */
    private static final long LARGE_BYTES = 256 << 10;

    private final ChangeSink sink;
    private final Path spoolFolder;
    private final int[] oids;
    private final LoggedTable[] tables;
    private final Message message = new Message();
    private final OpenTransaction ordinary;
    private final Map<Integer, OpenTransaction> streamed = new HashMap<>();
    private OpenTransaction current;
    private int ordinaryXid;
    private boolean late;

    PgOutput(CaptureRequest request, ChangeSink sink) {
        this.sink = sink;
        spoolFolder = request.spoolFolder();
        ordinary = new OpenTransaction(spoolFolder);
        current = ordinary;
        List<TableDefinition> definitions = request.tables();
        oids = definitions.stream().mapToInt(table -> (int) table.id()).sorted().toArray();
        tables = new LoggedTable[oids.length];
        for (int i = 0; i < oids.length; i++) {
            tables[Arrays.binarySearch(oids, (int) definitions.get(i).id())] = new LoggedTable(i, definitions.get(i));
        }
    }

    /** Whether more is sure to follow at once, so that throughput counts and delay does not. */
    boolean behind() {
        return late || current.spool.size() > LARGE_BYTES;
    }

    /** Every commit up to here has been sent. */
    void keepalive(Csn sent) {
        late = false;
        sink.progress(sent);
    }

    void decode(byte[] frame, int at, long sentMicros) {
        message.start(frame, at);
        int type = message.int8();
        switch (type) {
            case 'I', 'U', 'D', 'T', 'R', 'Y' -> {
                if (current != ordinary) {
                    current.enter(message.int32());
                }
                if (current.problem() == null) {
                    content(type);
                }
            }
            case 'B' -> {
                message.at += 8;
                late = sentMicros - message.int64() > BEHIND_MICROS;
                ordinaryXid = message.int32();
            }
            case 'C' -> commit(ordinary, ordinaryXid);
            case 'O' -> {
                message.at += 8;
                current.origin = message.string();
            }
            case 'S' -> current = streamed.computeIfAbsent(message.int32(), xid -> new OpenTransaction(spoolFolder));
            case 'E' -> current = ordinary;
            case 'c' -> {
                int xid = message.int32();
                commit(requireNonNull(streamed.get(xid), "a commit for a transaction that never streamed"), xid);
                streamed.remove(xid);
            }
            case 'A' -> abort(message.int32(), message.int32());
            default ->
                throw new Problem(
                                "UNKNOWN_MESSAGE",
                                "The source sent a replication message of unknown type '" + (char) type + "'.",
                                "Use a release of Trailgate that knows this version of PostgreSQL.")
                        .stop();
        }
        message.end();
    }

    private void content(int type) {
        switch (type) {
            case 'R' -> relation();
            case 'T' -> truncate();
            case 'I' -> change(Operation.INSERT);
            case 'U' -> change(Operation.UPDATE);
            case 'D' -> change(Operation.DELETE);
            default -> {} // a Type message adds nothing to the definitions
        }
    }

    /** The log still holds changes of tables that have left the capture. They are passed over. */
    private @Nullable LoggedTable table(int oid) {
        int place = Arrays.binarySearch(oids, oid);
        return place < 0 ? null : tables[place];
    }

    private void change(Operation operation) {
        LoggedTable table = table(message.int32());
        if (table != null) {
            table.change(operation, message, current.spool);
        }
    }

    private void relation() {
        LoggedTable table = table(message.int32());
        if (table != null) {
            table.describe(new TableName(message.string(), message.string()), message)
                    .ifPresent(current::spoil);
        }
    }

    private void truncate() {
        int count = message.int32();
        message.at++; // the cascade is in the list already, and sequences are copied apart
        Ints numbers = new Ints();
        for (int i = 0; i < count; i++) {
            LoggedTable table = table(message.int32());
            if (table != null) {
                numbers.add(table.number());
            }
        }
        if (numbers.size() > 0) {
            current.spool.truncate(numbers);
        }
    }

    private void commit(OpenTransaction transaction, int xid) {
        message.at += 9; // flags, and where the commit record starts
        Csn end = new Csn(message.int64());
        Problem problem = transaction.problem();
        if (problem != null) {
            throw new Problem(problem.code(), "Stopped before CSN " + end + ". " + problem.what(), problem.remedy())
                    .stop();
        }
        if (transaction.spool.size() == 0) {
            sink.progress(end);
        } else {
            long time = message.int64() + EPOCH_MICROS;
            sink.transaction(new Commit(end, time, Integer.toUnsignedLong(xid), transaction.origin), transaction.spool);
        }
        transaction.spool.clear();
        transaction.origin = "";
    }

    /** The server also tells of aborts of which we have seen nothing. */
    private void abort(int xid, int subXid) {
        OpenTransaction transaction = streamed.get(xid);
        if (transaction != null && xid == subXid) {
            transaction.spool.close();
            streamed.remove(xid);
        } else if (transaction != null) {
            transaction.rollBack(subXid);
        }
    }

    @Override
    public void close() {
        ordinary.spool.close();
        streamed.values().forEach(transaction -> transaction.spool.close());
    }
}
