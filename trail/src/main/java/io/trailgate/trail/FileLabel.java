package io.trailgate.trail;

import io.trailgate.core.Bytes;
import io.trailgate.core.Csn;
import java.nio.ByteBuffer;
import java.util.UUID;

/**
 * What the preamble of a trail file says. It is never encrypted, so files are shipped and purged without a key.
 *
 * @param wholeAfter everything up to here lies, at least in part, in earlier files
 * @param edition 0 in a file as its Extract wrote it; otherwise chosen by the path that rewrote it
 */
public record FileLabel(UUID trailId, int sequence, long previousLength, Csn wholeAfter, boolean load, long edition) {
    static FileLabel of(TrailHeader header, long edition) {
        return new FileLabel(
                header.trailId(),
                header.sequence(),
                header.previousLength(),
                header.wholeAfter(),
                header.load(),
                edition);
    }

    public static FileLabel read(ByteBuffer in) {
        return new FileLabel(
                new UUID(in.getLong(), in.getLong()),
                in.getInt(),
                in.getLong(),
                Csn.read(in),
                in.get() != 0,
                in.getLong());
    }

    public void write(Bytes out) {
        out.putLong(trailId.getMostSignificantBits()).putLong(trailId.getLeastSignificantBits());
        wholeAfter.write(out.putInt(sequence).putLong(previousLength));
        out.putByte(load ? 1 : 0).putLong(edition);
    }
}
