package io.trailgate.trail;

import io.trailgate.core.Formats;
import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import net.jpountz.lz4.LZ4Exception;
import org.jspecify.annotations.Nullable;

/** Reads and checks the blocks of one trail file. Only unpacking them needs a key. */
public final class BlockReader implements AutoCloseable {
    private final Path path;
    private final int sequence;
    private final Keys keys;
    private final FileChannel channel;
    private final FileLabel label;

    /** Holds the file from {@link #windowStart} on, so that small blocks do not cost a read each. */
    private final ByteBuffer window =
            ByteBuffer.allocate(2 * Block.LARGEST_CONTENT).limit(0);

    private long windowStart;
    private long next = Block.PREAMBLE;

    /** Where the block in hand lies in the window. */
    private int block;

    private @Nullable BlockCipher cipher;
    private byte[] decrypted = new byte[0];

    BlockReader(Path path, int sequence, Keys keys) {
        this.path = path;
        this.sequence = sequence;
        this.keys = keys;
        try {
            channel = FileChannel.open(path);
        } catch (IOException e) {
            throw failure(e);
        }
        try {
            label = readPreamble();
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    private FileLabel readPreamble() {
        if (load(0, Block.LABEL_AT, Block.PREAMBLE) < 0
                || !window.slice(0, Block.FORMAT_AT).equals(Block.word())) {
            throw damage(0, "it does not start as a trail file does");
        }
        if (window.getShort(Block.FORMAT_AT) != Block.FORMAT) {
            throw Formats.tooNew("Trail file " + path, window.getShort(Block.FORMAT_AT), Block.FORMAT);
        }
        int checked = Block.PREAMBLE - 4;
        if (load(0, Block.PREAMBLE, Block.PREAMBLE) < 0
                || Block.contentCrc(window, 0, checked) != window.getInt(checked)) {
            throw damage(0, "its preamble is cut short or fails its checksum");
        }
        FileLabel found = FileLabel.read(window.slice(Block.LABEL_AT, checked - Block.LABEL_AT));
        if (found.sequence() != sequence) {
            throw damage(0, "it was written as file number " + found.sequence());
        }
        return found;
    }

    public FileLabel label() {
        return label;
    }

    /** Goes on at that offset, and forgets what was read ahead. */
    public void seek(long offset) {
        next = offset;
        window.limit(0);
    }

    /** Moves over the next block, or returns false if no sound one lies between here and the limit. */
    public boolean step(long limit) {
        int header = soundHeaderAt(next, limit);
        int at = header < 0 ? -1 : load(next, Block.size(window, header), limit);
        if (at < 0 || !Block.contentIsSound(window, at)) {
            return false;
        }
        block = at;
        next += Block.size(window, at);
        return true;
    }

    /** The block in hand as the file holds it; valid until the next step. */
    public ByteBuffer stored() {
        return window.slice(block, Block.size(window, block));
    }

    public BlockPlace place() {
        return BlockPlace.of(label, windowStart + block, window, block);
    }

    /** Whether the block that the buffer starts with is encrypted. */
    public static boolean isEncrypted(ByteBuffer stored) {
        return stored.getInt(stored.position() + Block.KEY_AT) != 0;
    }

    boolean has(int flag) {
        return Block.has(window, block, flag);
    }

    /** Decrypts and unpacks the block in hand, and returns the length of its content. */
    int unpack(byte[] content) {
        int codec = window.get(block + Block.CODEC_AT);
        if (codec != Block.PLAIN && codec != Block.LZ4) {
            throw unknown("a block that is packed in an unknown way");
        }
        byte[] data = window.array();
        int at = block + Block.HEADER;
        int count = Block.size(window, block) - Block.HEADER;
        if (isEncrypted(stored())) {
            if (cipher == null) {
                cipher = new BlockCipher(keys);
                decrypted = new byte[Block.LARGEST_STORED];
            }
            count = cipher.open(window, block, label, windowStart + block, path, decrypted);
            data = decrypted;
            at = 0;
        }
        try {
            if (codec == Block.LZ4) {
                return Block.Codec.LZ4.safeDecompressor().decompress(data, at, count, content, 0);
            }
            System.arraycopy(data, at, content, 0, count);
            return count;
        } catch (LZ4Exception | IndexOutOfBoundsException e) {
            throw damage(windowStart + block, "a block cannot be unpacked");
        }
    }

    /** Tells whether a later block proves that the file had been synced beyond the block that cannot be read. */
    boolean failedBelowSynced(long limit) {
        for (long offset = next + 1; offset + Block.HEADER <= limit; offset++) {
            int at = soundHeaderAt(offset, limit);
            if (at >= 0 && window.getLong(at + Block.SYNCED_AT) > next) {
                return true;
            }
        }
        return false;
    }

    private int soundHeaderAt(long offset, long limit) {
        int at = load(offset, Block.HEADER, limit);
        return at >= 0 && Block.headerIsSound(window, at, sequence, offset) ? at : -1;
    }

    /** Brings bytes into the window and returns where they start there, or -1 if they lie beyond the limit. */
    private int load(long offset, int count, long limit) {
        if (offset + count > limit) {
            return -1;
        }
        if (offset < windowStart || offset + count > windowStart + window.limit()) {
            // Nothing beyond the limit is kept, since recovery may yet replace it.
            window.clear().limit((int) Math.min(window.capacity(), limit - offset));
            windowStart = offset;
            while (window.position() < count) {
                if (read(offset + window.position()) < 0) {
                    window.flip();
                    return -1;
                }
            }
            window.flip();
        }
        return (int) (offset - windowStart);
    }

    private int read(long offset) {
        try {
            return channel.read(window, offset);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Where the next block starts. */
    public long offset() {
        return next;
    }

    public long fileLength() {
        try {
            return channel.size();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** For when a step fails where a block must be. */
    public ProblemException badBlock() {
        return damage(next, "a block is cut short or fails its checksum");
    }

    public ProblemException damage(long offset, String why) {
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

    private ProblemException failure(IOException e) {
        return Problem.ofFile(path, e).stop(e);
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw failure(e);
        }
    }
}
