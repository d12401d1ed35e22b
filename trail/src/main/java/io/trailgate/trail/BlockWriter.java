package io.trailgate.trail;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;

/** Appends blocks to one trail file. */
final class BlockWriter implements AutoCloseable {
    /** Packing less than this saves too little to be worth a delay. */
    private static final int SMALLEST_PACKED = 4096;

    private final FileChannel channel;
    private final int sequence;
    private final ByteBuffer block = ByteBuffer.allocate(Block.HEADER + 2 * Block.LARGEST_CONTENT);
    private long length;
    private long synced;

    /** Cuts the file to the length, which then counts as synced. At length 0 it starts a new file. */
    BlockWriter(Path path, int sequence, long length) throws IOException {
        this.sequence = sequence;
        this.length = length;
        channel = FileChannel.open(
                path,
                Set.of(StandardOpenOption.CREATE, StandardOpenOption.WRITE),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        channel.truncate(length);
        if (length == 0) {
            append(Block.preamble());
        } else {
            sync();
        }
    }

    /** Writes the bytes as one block or more. */
    void write(byte[] data, int at, int count, boolean endsRecord) throws IOException {
        int done = 0;
        do {
            int part = Math.min(Block.LARGEST_CONTENT, count - done);
            writeBlock(data, at + done, part, endsRecord && done + part == count);
            done += part;
        } while (done < count);
    }

    private void writeBlock(byte[] data, int at, int count, boolean endsRecord) throws IOException {
        int stored = count;
        if (count >= SMALLEST_PACKED) {
            stored = Math.min(count, Block.Codec.pack(data, at, count, block.array(), Block.HEADER));
        }
        block.clear();
        if (stored == count) {
            block.put(Block.HEADER, data, at, count);
        }
        block.putInt(Block.CONTENT_CRC_AT, Block.contentCrc(block, Block.HEADER, stored))
                .putInt(Block.STORED_LENGTH_AT, stored)
                .putInt(Block.LENGTH_AT, count)
                .putLong(Block.SYNCED_AT, synced)
                .put(Block.CODEC_AT, stored == count ? Block.PLAIN : Block.LZ4)
                .put(Block.FLAGS_AT, endsRecord ? Block.ENDS_RECORD : 0)
                .putInt(0, Block.headerCrc(block, 0, sequence, length));
        append(block.limit(Block.HEADER + stored));
    }

    private void append(ByteBuffer bytes) throws IOException {
        while (bytes.hasRemaining()) {
            length += channel.write(bytes, length);
        }
    }

    void sync() throws IOException {
        channel.force(false);
        synced = length;
    }

    Location end() {
        return new Location(sequence, length);
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
