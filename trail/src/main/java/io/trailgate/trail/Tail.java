package io.trailgate.trail;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a trail's files end.
 *
 * @param last the last sound block
 * @param whole the last one that leaves no transaction open; none while a copy is still in its first transaction
 */
public record Tail(BlockPlace last, @Nullable BlockPlace whole) {
    /** Of a trail that exists. It needs no key and changes nothing. */
    static Tail scan(Trail trail) {
        BlockPlace last = null;
        BlockPlace whole = null;
        List<Integer> sequences = trail.sequences();
        for (int i = sequences.size() - 1; i >= 0 && whole == null; i--) {
            try (BlockReader blocks = trail.blocks(sequences.get(i))) {
                BlockPlace place = null;
                boolean hasHeader = false;
                for (long length = blocks.fileLength(); blocks.step(length); ) {
                    place = blocks.place();
                    hasHeader |= blocks.has(Block.ENDS_RECORD);
                    whole = blocks.has(Block.ENDS_WHOLE) ? place : whole;
                }
                // A header is synced before its file gets its name, and a file before the next one starts.
                if (!hasHeader || (last != null && blocks.offset() < blocks.fileLength())) {
                    throw blocks.badBlock();
                }
                last = last == null ? place : last;
            }
        }
        return new Tail(requireNonNull(last), whole);
    }
}
