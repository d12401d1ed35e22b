package io.trailgate.trail;

import io.trailgate.core.Formats;
import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** Reads and checks the blocks of one trail file. */
final class BlockReader implements AutoCloseable {
    private final Path path;
    private final int sequence;
    private final FileChannel channel;
    private final byte[] content = new byte[Block.LARGEST_CONTENT];

    /** Holds the file from {@link #windowStart} on, so that small blocks do not cost a read each. */
    private final ByteBuffer window =
            ByteBuffer.allocate(2 * Block.LARGEST_CONTENT).limit(0);

    private long windowStart;
    private long next = Block.PREAMBLE;
    private int contentLength;
    private boolean endsRecord;

    BlockReader(Path path, int sequence) throws IOException {
        this.path = path;
        this.sequence = sequence;
        channel = FileChannel.open(path);
    }

    void checkPreamble() throws IOException {
        int word = Block.PREAMBLE - 2;
        if (load(0, Block.PREAMBLE, Block.PREAMBLE) < 0
                || !window.slice(0, word).equals(Block.preamble().limit(word))) {
            throw damage(0, "it does not start as a trail file does");
        }
        if (window.getShort(word) != Block.FORMAT) {
            throw Formats.tooNew("Trail file " + path, window.getShort(word), Block.FORMAT);
        }
    }

    /** Unpacks the next block, or returns false if no sound one lies between here and the limit. */
    boolean advance(long limit) throws IOException {
        int at = soundBlockAt(next, limit);
        if (at < 0) {
            return false;
        }
        int stored = window.getInt(at + Block.STORED_LENGTH_AT);
        int codec = window.get(at + Block.CODEC_AT);
        if (window.getInt(at + Block.KEY_AT) != 0 || (codec != Block.PLAIN && codec != Block.LZ4)) {
            throw unknown("a block that is packed or encrypted in an unknown way");
        }
        if (codec == Block.PLAIN) {
            window.get(at + Block.HEADER, content, 0, stored);
            contentLength = stored;
        } else {
            contentLength = Block.Codec.LZ4
                    .safeDecompressor()
                    .decompress(window.array(), at + Block.HEADER, stored, content, 0);
        }
        endsRecord = (window.get(at + Block.FLAGS_AT) & Block.ENDS_RECORD) != 0;
        next += Block.HEADER + stored;
        return true;
    }

    /** Tells whether a later block proves that the file had been synced beyond the block that cannot be read. */
    boolean failedBelowSynced(long limit) throws IOException {
        for (long offset = next + 1; offset + Block.HEADER <= limit; offset++) {
            int at = soundHeaderAt(offset, limit);
            if (at >= 0 && window.getLong(at + Block.SYNCED_AT) > next) {
                return true;
            }
        }
        return false;
    }

    private int soundBlockAt(long offset, long limit) throws IOException {
        int header = soundHeaderAt(offset, limit);
        if (header < 0) {
            return -1;
        }
        int stored = window.getInt(header + Block.STORED_LENGTH_AT);
        int at = load(offset, Block.HEADER + stored, limit);
        return at >= 0
                        && Block.contentCrc(window, at + Block.HEADER, stored)
                                == window.getInt(at + Block.CONTENT_CRC_AT)
                ? at
                : -1;
    }

    private int soundHeaderAt(long offset, long limit) throws IOException {
        int at = load(offset, Block.HEADER, limit);
        if (at < 0) {
            return -1;
        }
        int stored = window.getInt(at + Block.STORED_LENGTH_AT);
        return stored >= 0
                        && stored <= Block.LARGEST_CONTENT
                        && Block.headerCrc(window, at, sequence, offset) == window.getInt(at)
                ? at
                : -1;
    }

    /** Brings bytes into the window and returns where they start there, or -1 if they lie beyond the limit. */
    private int load(long offset, int count, long limit) throws IOException {
        if (offset + count > limit) {
            return -1;
        }
        if (offset < windowStart || offset + count > windowStart + window.limit()) {
            // Nothing beyond the limit is kept, since recovery may yet replace it.
            window.clear().limit((int) Math.min(window.capacity(), limit - offset));
            windowStart = offset;
            while (window.position() < count) {
                if (channel.read(window, offset + window.position()) < 0) {
                    window.flip();
                    return -1;
                }
            }
            window.flip();
        }
        return (int) (offset - windowStart);
    }

    byte[] content() {
        return content;
    }

    int contentLength() {
        return contentLength;
    }

    boolean endsRecord() {
        return endsRecord;
    }

    /** Where the next block starts. */
    long offset() {
        return next;
    }

    long fileLength() throws IOException {
        return channel.size();
    }

    ProblemException damage(long offset, String why) {
        return new Problem(
                        "TRAIL_DAMAGED",
                        "Trail file " + path + " is damaged at offset " + offset + ": " + why + ".",
                        "Restore the file, if you have a copy.\n" + Problem.START_OVER)
                .stop();
    }

    ProblemException unknown(String what) {
        return new Problem(
                        "FORMAT_TOO_NEW",
                        "Trail file " + path + " holds " + what + " near offset " + next + ".",
                        "Use the release of Trailgate that wrote it, or a later one.")
                .stop();
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
