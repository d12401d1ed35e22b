package io.trailgate.trail;

import io.trailgate.core.Bytes;
import io.trailgate.core.Change;
import io.trailgate.core.ProblemException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Reads the records of one trail file, wherever its blocks cut them. */
final class RecordReader implements AutoCloseable {
    private final BlockReader blocks;
    private final byte[] content = new byte[Block.LARGEST_CONTENT];
    private final Bytes body = new Bytes(256);
    private final TrailHeader header;
    private long limit;
    private int at;
    private int end;
    private int type;
    private int unread;
    private boolean encrypted;

    RecordReader(Path path, int sequence, Keys keys) {
        blocks = new BlockReader(path, sequence, keys);
        try {
            limit = fileLength();
            if (!next() || type != Records.HEADER) {
                throw damage("its header is missing");
            }
            header = Records.readHeader(body());
            // What was read ahead may be a torn tail, which a writer will replace.
            blocks.seek(blocks.offset());
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    /** Whether any block so far was encrypted. */
    boolean encrypted() {
        return encrypted;
    }

    TrailHeader header() {
        return header;
    }

    /** Sets how far the file may be read; a record ends there. */
    void limit(long offset) {
        limit = offset;
    }

    /** Moves to the next record, or returns false at the limit. */
    boolean next() {
        consume(null);
        while (at == end) {
            if (blocks.offset() >= limit) {
                return false;
            }
            nextBlock();
        }
        if (end - at >= Change.FRAME) {
            type = content[at] & 0xff;
            unread = Bytes.intAt(content, at + 1);
            at += Change.FRAME;
        } else {
            unread = Change.FRAME;
            ByteBuffer frame = body();
            type = frame.get() & 0xff;
            unread = frame.getInt();
        }
        return true;
    }

    int type() {
        return type;
    }

    /** The length of the body, until it is read. */
    int length() {
        return unread;
    }

    /** The body; valid until the next call. */
    ByteBuffer body() {
        body.truncate(0);
        consume(body);
        return ByteBuffer.wrap(body.array(), 0, body.size());
    }

    /** Appends the whole record. */
    void copyTo(Bytes out) {
        out.reserve(Change.FRAME + unread);
        consume(out.putByte(type).putInt(unread));
    }

    private void consume(@Nullable Bytes out) {
        while (unread > 0) {
            if (at == end) {
                nextBlock();
            }
            int count = Math.min(unread, end - at);
            if (out != null) {
                out.put(content, at, count);
            }
            at += count;
            unread -= count;
        }
    }

    private void nextBlock() {
        if (!blocks.step(limit)) {
            throw blocks.badBlock();
        }
        encrypted |= BlockReader.isEncrypted(blocks.stored());
        at = 0;
        end = blocks.unpack(content);
    }

    /** The end of the block in hand. */
    long offset() {
        return blocks.offset();
    }

    long fileLength() {
        return blocks.fileLength();
    }

    ProblemException damage(String why) {
        return blocks.damage(blocks.offset(), why);
    }

    /** Stops at a record that no reader may pass over. */
    void requireOptional() {
        if ((type & Records.OPTIONAL) == 0) {
            throw blocks.unknown("a required record of unknown type " + type);
        }
    }

    @Override
    public void close() {
        blocks.close();
    }
}
