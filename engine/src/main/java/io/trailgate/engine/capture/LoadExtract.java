package io.trailgate.engine.capture;

import io.trailgate.core.Commit;
import io.trailgate.core.Csn;
import io.trailgate.core.TransactionSpool;
import io.trailgate.core.connector.Snapshot;
import io.trailgate.engine.Meter;
import io.trailgate.engine.Workers;
import io.trailgate.trail.TrailHeader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Writes the rows of one snapshot into load trails, in chunks that a Replicat applies and checkpoints one by one. */
public final class LoadExtract {
    private static final int CHUNK_BYTES = 768 << 10;
    private static final int SYNC_BYTES = 8 << 20;

    private record Task(int table, Snapshot.Chunk chunk) {}

    private final List<Outlet> outlets;
    private final Path spoolFolder;
    private final Meter meter;
    private long chunks;

    public LoadExtract(List<Outlet> outlets, Path spoolFolder, Meter meter) {
        this.outlets = outlets;
        this.spoolFolder = spoolFolder;
        this.meter = meter;
    }

    /** Each table's selection is its restriction. The trails are complete only if this returns. */
    public void run(Snapshot snapshot, List<TrailHeader.Coverage> tables, int jobs) {
        List<Task> tasks = new ArrayList<>();
        for (int i = 0; i < tables.size(); i++) {
            for (Snapshot.Chunk chunk : snapshot.split(tables.get(i).table(), jobs)) {
                tasks.add(new Task(i, chunk.restricted(tables.get(i).selection())));
            }
        }
        meter.running("loading");
        meter.loadStarted(
                tasks.stream().mapToLong(task -> task.chunk().estimatedRows()).sum());
        Workers.share("load", jobs, tasks, next -> {
            try (Snapshot.Reader reader = snapshot.openReader();
                    TransactionSpool rows = new TransactionSpool(spoolFolder)) {
                for (var task = next.get(); task.isPresent(); task = next.get()) {
                    read(reader, task.get(), rows);
                }
                write(rows);
            }
        });
        for (Outlet outlet : outlets) {
            outlet.writer.position(TrailHeader.LOAD_END);
            outlet.writer.sync();
        }
        meter.loadEnded();
        meter.completed();
    }

    private void read(Snapshot.Reader reader, Task task, TransactionSpool rows) {
        reader.read(task.chunk(), (data, row, length) -> {
            rows.insert(task.table(), data, row, length);
            if (rows.size() >= CHUNK_BYTES) {
                write(rows);
            }
        });
    }

    private synchronized void write(TransactionSpool rows) {
        Commit chunk = new Commit(new Csn(++chunks), Meter.nowMicros(), 0, "");
        for (Outlet outlet : outlets) {
            outlet.write(chunk, rows);
            long count = outlet.takeCount();
            meter.loaded(count);
            meter.applied(count);
            if (outlet.writer.unsyncedBytes() >= SYNC_BYTES) {
                outlet.writer.sync();
            }
        }
        rows.clear();
    }
}
