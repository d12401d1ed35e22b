package io.trailgate.engine.capture;

import io.trailgate.core.Commit;
import io.trailgate.core.TableDefinition;
import io.trailgate.core.TransactionSpool;
import io.trailgate.engine.Statistics;
import io.trailgate.trail.TableSieve;
import io.trailgate.trail.TrailWriter;
import java.util.List;

/** One of the trails that an Extract writes. It takes the changes of the tables that it covers, and counts them. */
public final class Outlet {
    final TrailWriter writer;
    private final TableSieve sieve;
    private long changes;

    /** The changes come numbered by their place in the list. */
    public Outlet(String trail, TrailWriter writer, List<TableDefinition> incoming, Statistics statistics) {
        this.writer = writer;
        Statistics.Counter[] counters = writer.header().definitions().stream()
                .map(table -> statistics.counter(new Statistics.Flow(table.name(), trail)))
                .toArray(Statistics.Counter[]::new);
        sieve = new TableSieve(incoming, writer, (table, operation) -> {
            counters[table].add(Statistics.Kind.of(operation), 1);
            changes++;
        });
    }

    /** Tells whether the trail lacked the transaction, and it had something for it. */
    boolean write(Commit commit, TransactionSpool spool) {
        if (!commit.csn().isAfter(writer.through())) {
            return false;
        }
        sieve.begin(commit);
        spool.replay(sieve);
        return sieve.commit();
    }

    /** How many changes were written since the last call. */
    long takeCount() {
        long count = changes;
        changes = 0;
        return count;
    }
}
