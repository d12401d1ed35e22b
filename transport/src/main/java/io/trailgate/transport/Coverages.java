package io.trailgate.transport;

import io.trailgate.core.Bytes;
import io.trailgate.core.Csn;
import io.trailgate.core.Folders;
import io.trailgate.core.Formats;
import io.trailgate.core.Problem;
import io.trailgate.core.settings.TableSelection;
import io.trailgate.trail.TrailHeader;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * Works out what a rewritten target trail covers. It keeps on disk since when each table has passed the filter without
 * a break. If that is lost, all count as covered only from the next start, which claims too little and never too much.
 */
final class Coverages {
    private static final int FORMAT = 1;

    private final TableSelection selection;
    private final Path folder;
    private final Path file;
    private Map<Long, Csn> since = new HashMap<>();

    Coverages(TableSelection selection, Path folder) {
        this.selection = selection;
        this.folder = folder;
        file = folder.resolve("coverage");
    }

    List<TrailHeader.Coverage> admitted(TrailHeader source) {
        return source.tables().stream()
                .filter(it -> selection.selects(it.table().name(), it.table().ancestors()))
                .toList();
    }

    boolean admitsAll(TrailHeader source) {
        return admitted(source).size() == source.tables().size();
    }

    /** The target lacks nothing that the source had under that header. */
    void inherit(TrailHeader source) {
        since.clear();
        source.tables().forEach(it -> since.put(it.table().id(), it.after()));
    }

    /** The target holds what was shipped from that trail before. */
    void recall(UUID trailId) {
        since.clear();
        if (!Files.exists(file)) {
            return;
        }
        try {
            ByteBuffer in = ByteBuffer.wrap(Files.readAllBytes(file));
            int format = in.getInt();
            if (format != FORMAT) {
                throw Formats.tooNew("File " + file, format, FORMAT);
            }
            if (new UUID(in.getLong(), in.getLong()).equals(trailId)) {
                while (in.hasRemaining()) {
                    since.put(in.getLong(), Csn.read(in));
                }
            }
        } catch (BufferUnderflowException e) {
            since.clear();
        } catch (IOException e) {
            throw Problem.ofFile(file, e).stop(e);
        }
    }

    /** For a target file that begins after the CSN. It is durable before that file is shipped. */
    List<TrailHeader.Coverage> next(TrailHeader source, Csn after) {
        if (source.load()) {
            return admitted(source);
        }
        Map<Long, Csn> passing = new HashMap<>();
        Bytes out = new Bytes(256).putInt(FORMAT);
        out.putLong(source.trailId().getMostSignificantBits())
                .putLong(source.trailId().getLeastSignificantBits());
        List<TrailHeader.Coverage> covered = new ArrayList<>();
        for (TrailHeader.Coverage table : admitted(source)) {
            long id = table.table().id();
            Csn from = since.getOrDefault(id, after).min(after).max(table.after());
            passing.put(id, from);
            from.write(out.putLong(id));
            covered.add(new TrailHeader.Coverage(table.table(), table.selection(), from));
        }
        since = passing;
        Folders.create(folder);
        Folders.replace(file, out.toArray());
        return covered;
    }

    /** Tells rewritten files from the source's. For a load it stands for the tables, which must stay the same. */
    long edition(TrailHeader source, long sourceEdition) {
        if (!source.load()) {
            return UUID.randomUUID().getMostSignificantBits();
        }
        Bytes ids = new Bytes(256).putLong(sourceEdition);
        admitted(source).forEach(it -> ids.putLong(it.table().id()));
        // Never 0, since these bits hold the UUID's version.
        return UUID.nameUUIDFromBytes(ids.toArray()).getMostSignificantBits();
    }
}
