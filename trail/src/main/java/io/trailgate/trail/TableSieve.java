package io.trailgate.trail;

import static java.util.Objects.requireNonNull;

import io.trailgate.core.Bytes;
import io.trailgate.core.Change;
import io.trailgate.core.Commit;
import io.trailgate.core.Operation;
import io.trailgate.core.TableDefinition;
import io.trailgate.core.TransactionSpool;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Passes the changes of some tables on to a trail's writer, under the numbers that they have there. A transaction
 * begins only with its first such change, so one that has none leaves no record.
 */
public final class TableSieve implements TransactionSpool.Pieces {
    private static final int LEFT_OUT = -1;
    private static final int HEAD = Change.FRAME + 4;

    /** Hears of each change that passes. The table's number is that of the writer's trail. */
    public interface Tally {
        void count(int table, Operation operation);
    }

    private final TrailWriter writer;
    private final Tally tally;
    private final int[] numbers;
    private final boolean passesAll;
    /** The start of the record in hand; all of it for a TRUNCATE. */
    private final Bytes head = new Bytes(HEAD);

    private @Nullable Commit commit;
    private TransactionSpool.@Nullable Pieces out;
    private int unread;
    private boolean passing;

    /** The changes come numbered by their place in the list. Those pass whose table the writer's trail covers. */
    public TableSieve(List<TableDefinition> incoming, TrailWriter writer, Tally tally) {
        this.writer = writer;
        this.tally = tally;
        Map<Long, Integer> covered = new HashMap<>();
        writer.header().definitions().forEach(table -> covered.put(table.id(), covered.size()));
        numbers = incoming.stream()
                .mapToInt(table -> covered.getOrDefault(table.id(), LEFT_OUT))
                .toArray();
        passesAll = IntStream.range(0, numbers.length).allMatch(i -> numbers[i] == i);
    }

    public void begin(Commit next) {
        commit = next;
        out = null;
    }

    /** Tells whether the transaction had anything for the trail. */
    public boolean commit() {
        if (out != null) {
            writer.commit();
        }
        return out != null;
    }

    /** Voids what has passed of the transaction in hand. */
    public void abandon() {
        if (out != null) {
            writer.abandon();
        }
        out = null;
    }

    @Override
    public void accept(byte[] data, int from, int length, boolean endsRecord) {
        int end = from + length;
        for (int at = from; at < end; ) {
            if (unread > 0) {
                int count = Math.min(unread, end - at);
                unread -= count;
                if (passing && !passesAll) {
                    out().accept(data, at, count, unread == 0);
                }
                at += count;
            } else if (passesAll && head.size() == 0 && end - at >= HEAD && data[at] != Operation.TRUNCATE.code()) {
                tally.count(Change.table(data, at), Change.operation(data, at));
                unread = Change.FRAME + Bytes.intAt(data, at + 1);
            } else {
                int count = Math.min(headLength() - head.size(), end - at);
                head.put(data, at, count);
                at += count;
                if (head.size() == headLength()) {
                    judge();
                }
            }
        }
        if (passesAll && length > 0) {
            out().accept(data, from, length, endsRecord);
        }
    }

    private int headLength() {
        return head.size() >= HEAD && head.array()[0] == Operation.TRUNCATE.code()
                ? Change.FRAME + Bytes.intAt(head.array(), 1)
                : HEAD;
    }

    private void judge() {
        Operation operation = Change.operation(head.array(), 0);
        boolean truncate = operation == Operation.TRUNCATE;
        int[] tables = truncate ? Change.truncatedTables(head.array(), 0) : new int[] {Change.table(head.array(), 0)};
        unread = truncate ? 0 : Bytes.intAt(head.array(), 1) - 4;
        head.truncate(Change.FRAME);
        for (int table : tables) {
            if (numbers[table] != LEFT_OUT) {
                head.putInt(numbers[table]);
                tally.count(numbers[table], operation);
            }
        }
        passing = head.size() > Change.FRAME;
        if (passing && !passesAll) {
            head.setInt(1, head.size() - Change.FRAME + unread);
            out().accept(head.array(), 0, head.size(), unread == 0);
        }
        head.truncate(0);
    }

    private TransactionSpool.Pieces out() {
        if (out == null) {
            out = writer.begin(requireNonNull(commit));
        }
        return out;
    }
}
