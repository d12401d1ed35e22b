package io.trailgate.trail;

import io.trailgate.core.Commit;
import io.trailgate.core.Csn;
import io.trailgate.core.DatabaseIdentity;
import io.trailgate.core.TableDefinition;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What a trail file says of itself, so that it opens alone.
 *
 * @param trailId the same in every file of one trail
 * @param previousLength the length of the file before this one, so that a shortened file is noticed
 * @param after the earlier files hold everything up to here
 * @param open the transaction that the file before this one left unfinished
 * @param resumeState what the source's connector needs to go on
 * @param load whether it holds the rows of one snapshot, which is every table's coverage, and no changes. Its
 *     transactions are then chunks of rows, numbered from 1 in place of CSNs, and {@link #LOAD_END} completes it
 * @param tables a table's place in the list is its number in change records
 */
public record TrailHeader(
        UUID trailId,
        int sequence,
        long previousLength,
        String writer,
        DatabaseIdentity source,
        Csn after,
        @Nullable Commit open,
        String resumeState,
        List<Coverage> tables,
        boolean load) {
    public static final Csn LOAD_END = new Csn(-1);

    /** For the first file of a new trail. */
    public static TrailHeader first(
            String writer,
            DatabaseIdentity source,
            Csn after,
            String resumeState,
            List<Coverage> tables,
            boolean load) {
        return new TrailHeader(UUID.randomUUID(), 0, 0, writer, source, after, null, resumeState, tables, load);
    }

    /**
     * What the trail holds of one table: all that the selection admits, after a CSN and through the trail's end.
     *
     * @param selection which rows, columns and operations; empty for all
     */
    public record Coverage(TableDefinition table, String selection, Csn after) {}

    public List<TableDefinition> definitions() {
        return tables.stream().map(Coverage::table).toList();
    }

    /** Everything up to here lies, at least in part, in earlier files. */
    public Csn wholeAfter() {
        return open == null ? after : open.csn();
    }

    TrailHeader next(long length, Csn through, @Nullable Commit unfinished, String state, List<Coverage> covered) {
        return new TrailHeader(
                trailId, sequence + 1, length, writer, source, through, unfinished, state, covered, load);
    }
}
