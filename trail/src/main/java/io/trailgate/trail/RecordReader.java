package io.trailgate.trail;

import io.trailgate.core.Bytes;
import io.trailgate.core.Change;
import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Reads the records of one trail file, wherever its blocks cut them. */
final class RecordReader implements AutoCloseable {
    private static final String BAD_BLOCK = "a block is cut short or fails its checksum";

    private final Path path;
    private final BlockReader blocks;
    private final byte[] content;
    private final Bytes body = new Bytes(256);
    private final TrailHeader header;
    private long limit;
    private int at;
    private int end;
    private int type;
    private int unread;

    RecordReader(Path path, int sequence) {
        this.path = path;
        try {
            blocks = new BlockReader(path, sequence);
        } catch (IOException e) {
            throw Problem.ofFile(path, e).stop(e);
        }
        content = blocks.content();
        try {
            limit = fileLength();
            blocks.checkPreamble();
            if (!next() || type != Records.HEADER) {
                throw damage("its header is missing");
            }
            header = Records.readHeader(body());
        } catch (IOException e) {
            close();
            throw Problem.ofFile(path, e).stop(e);
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    /** The length of the file without a torn tail. Stops if the bad bytes had been synced. */
    static long soundLength(Path path, int sequence) {
        try (BlockReader blocks = new BlockReader(path, sequence)) {
            blocks.checkPreamble();
            long length = blocks.fileLength();
            long sound = 0;
            while (blocks.advance(length)) {
                sound = blocks.endsRecord() ? blocks.offset() : sound;
            }
            // The header is synced before its file gets its name.
            if (sound == 0 || blocks.failedBelowSynced(length)) {
                throw blocks.damage(blocks.offset(), BAD_BLOCK);
            }
            return sound;
        } catch (IOException e) {
            throw Problem.ofFile(path, e).stop(e);
        }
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
        try {
            if (!blocks.advance(limit)) {
                throw damage(BAD_BLOCK);
            }
        } catch (IOException e) {
            throw Problem.ofFile(path, e).stop(e);
        }
        at = 0;
        end = blocks.contentLength();
    }

    /** The end of the block in hand. */
    long offset() {
        return blocks.offset();
    }

    long fileLength() {
        try {
            return blocks.fileLength();
        } catch (IOException e) {
            throw Problem.ofFile(path, e).stop(e);
        }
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
        try {
            blocks.close();
        } catch (IOException e) {
            throw Problem.ofFile(path, e).stop(e);
        }
    }
}
