package io.trailgate.transport;

import io.trailgate.core.Bytes;
import io.trailgate.trail.TableSieve;
import io.trailgate.trail.Trail;
import io.trailgate.trail.TrailHeader;
import io.trailgate.trail.TrailReader;
import io.trailgate.trail.TrailWriter;
import java.util.List;
import java.util.Optional;

/** Reads the source trail's transactions and writes those parts anew that pass the filter, straight onto the link. */
final class Rewriter {
    static final long FILE_BYTES = 32 << 20;

    /** Under a backlog, the target's readers get to see more after this many bytes or transactions. */
    private static final int GROUP_BYTES = 4 << 20;

    private static final int GROUP_TRANSACTIONS = 50_000;

    private final TrailReader reader;
    private final TrailWriter writer;
    private final Coverages coverages;
    private final Wire wire;
    private final Bytes change = new Bytes(4096);
    private TableSieve sieve;
    private int unmarked;

    Rewriter(TrailReader reader, TrailWriter writer, Coverages coverages, Wire wire) {
        this.reader = reader;
        this.writer = writer;
        this.coverages = coverages;
        this.wire = wire;
        sieve = sieve();
    }

    /** Ends only by an exception. */
    void run(Bell bell) {
        while (true) {
            bell.check();
            switch (reader.next()) {
                case BEGIN -> sieve.begin(reader.commit());
                case CHANGE -> {
                    change.truncate(0);
                    reader.copyChange(change);
                    sieve.accept(change.array(), 0, change.size(), true);
                }
                case COMMIT -> {
                    sieve.commit();
                    if (++unmarked >= GROUP_TRANSACTIONS || writer.unsyncedBytes() >= GROUP_BYTES) {
                        mark();
                    }
                }
                case ABANDON -> sieve.abandon();
                case POSITION -> {}
                case HEARTBEAT -> {
                    catchUp();
                    writer.heartbeat(reader.heartbeat());
                }
                case TABLES -> {
                    catchUp();
                    List<TrailHeader.Coverage> tables = coverages.next(reader.header(), reader.through());
                    if (!tables.equals(writer.header().tables())) {
                        writer.roll(tables, "");
                    }
                    sieve = sieve();
                }
                case END -> {
                    mark();
                    bell.await();
                }
            }
        }
    }

    private TableSieve sieve() {
        return new TableSieve(reader.header().definitions(), writer, (table, operation) -> {});
    }

    /** One position stands for all the transactions and positions that left no record. */
    private void catchUp() {
        if (reader.through().isAfter(writer.through())) {
            writer.position(reader.through());
        }
    }

    /** Sends all that is written, and says which place in the source trail it stands for. */
    private void mark() {
        catchUp();
        writer.sync();
        wire.send(Frame.putEnd(Frame.of(Frame.MARK), Optional.of(new Trail.End(reader.location(), reader.through()))));
        unmarked = 0;
    }
}
