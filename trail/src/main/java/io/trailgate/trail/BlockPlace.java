package io.trailgate.trail;

import io.trailgate.core.Csn;
import java.nio.ByteBuffer;

/**
 * One block of a trail. Its checksum tells it from any other that might lie there.
 *
 * @param csn the trail is complete through here at the block's end
 */
public record BlockPlace(FileLabel file, long start, long end, int checksum, Csn csn) {
    static BlockPlace of(FileLabel file, long start, ByteBuffer data, int at) {
        return new BlockPlace(
                file,
                start,
                start + Block.size(data, at),
                data.getInt(at),
                Csn.read(data.slice(at + Block.CSN_AT, Block.HEADER - Block.CSN_AT)));
    }

    public Trail.End asEnd() {
        return new Trail.End(new Location(file.sequence(), end), csn);
    }
}
