package io.trailgate.trail;

import io.trailgate.core.Bytes;
import io.trailgate.core.Csn;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Packs, encrypts and checksums blocks, and hands them to a sink. */
final class BlockWriter implements AutoCloseable {
    /** Packing less than this saves too little to be worth a delay. */
    private static final int SMALLEST_PACKED = 4096;

    private final BlockSink sink;
    private final Keys keys;
    private final BooleanSupplier encrypting;
    private final ByteBuffer block = ByteBuffer.allocate(Block.HEADER + Block.LARGEST_STORED);
    private final byte[] packed = new byte[2 * Block.LARGEST_CONTENT];
    private final Bytes csn = new Bytes(16);
    private @Nullable BlockCipher cipher;
    private FileLabel file;
    private long length;
    private long synced;

    /** Goes on in a file that is synced to that length. */
    BlockWriter(BlockSink sink, Keys keys, BooleanSupplier encrypting, FileLabel file, long length) {
        this.sink = sink;
        this.keys = keys;
        this.encrypting = encrypting;
        this.file = file;
        this.length = length;
        synced = length;
    }

    /** Starts and syncs a file of the same edition. */
    void startFile(TrailHeader header) {
        file = FileLabel.of(header, file.edition());
        sink.startFile(file);
        length = Block.PREAMBLE;
        synced = 0;
        Bytes record = new Bytes(4096);
        Records.writeHeader(record, header);
        write(record, Block.flags(true, header.open() == null), header.after());
        sync();
    }

    /** Writes the bytes as one block or more, of which the last gets the flags. */
    void write(Bytes records, int flags, Csn through) {
        csn.truncate(0);
        through.write(csn);
        int done = 0;
        do {
            int part = Math.min(Block.LARGEST_CONTENT, records.size() - done);
            writeBlock(records.array(), done, part, done + part == records.size() ? flags : 0);
            done += part;
        } while (done < records.size());
    }

    private void writeBlock(byte[] data, int at, int count, int flags) {
        int size = count < SMALLEST_PACKED ? count : Math.min(count, Block.Codec.pack(data, at, count, packed, 0));
        boolean plain = size == count;
        boolean encrypt = encrypting.getAsBoolean();
        int stored = encrypt ? size + BlockCipher.TAG : size;
        Arrays.fill(block.array(), 0, Block.HEADER, (byte) 0);
        block.clear()
                .putInt(Block.STORED_LENGTH_AT, stored)
                .putInt(Block.LENGTH_AT, count)
                .putLong(Block.SYNCED_AT, synced)
                .put(Block.CODEC_AT, plain ? Block.PLAIN : Block.LZ4)
                .put(Block.FLAGS_AT, (byte) flags)
                .put(Block.CSN_AT, csn.array(), 0, csn.size());
        if (encrypt) {
            cipher = cipher == null ? new BlockCipher(keys) : cipher;
            cipher.seal(block, file, length, plain ? data : packed, plain ? at : 0, size);
        } else {
            block.put(Block.HEADER, plain ? data : packed, plain ? at : 0, size);
        }
        block.putInt(Block.CONTENT_CRC_AT, Block.contentCrc(block, Block.HEADER, stored))
                .putInt(0, Block.headerCrc(block, 0, file.sequence(), length));
        sink.append(block.limit(Block.HEADER + stored));
        length += Block.HEADER + stored;
    }

    void sync() {
        sink.sync();
        synced = length;
    }

    long length() {
        return length;
    }

    @Override
    public void close() {
        sink.close();
    }
}
