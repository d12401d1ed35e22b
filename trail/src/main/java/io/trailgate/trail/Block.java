package io.trailgate.trail;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trailgate.core.Bytes;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4JNIFastResetCompressor;
import net.jpountz.util.Native;

/**
 * The layout of a trail file: {@link #PREAMBLE} bytes (the word {@code TRAILGATE}, a zero byte, a 16-bit format
 * version, a {@link FileLabel} and a CRC-32C of these), then blocks. The blocks' contents, joined, are a run of
 * records. Numbers are big-endian.
 *
 * <pre>
 *  0  u32  CRC-32C of the file's sequence number, the block's offset and bytes 4 to 52, so a moved block fails too
 *  4  u32  CRC-32C of the stored content
 *  8  i32  stored length
 * 12  i32  length once unpacked
 * 16  i64  how much of the file was synced before this block was written
 * 24  u8   codec: 0 none, 1 LZ4
 * 25  u8   flags: 1 if the content ends at the end of a record, and 2 if also no transaction is open there
 * 26  u16  zero
 * 28  u32  key id; 0 for no encryption
 * 32  12 bytes of nonce
 * 44  CSN  of the last commit or position up to the end of the block
 * 53  the stored content
 * </pre>
 */
final class Block {
    static final int FORMAT = 1;
    static final int FORMAT_AT = 10;
    static final int LABEL_AT = 12;
    static final int PREAMBLE = 62;
    static final int HEADER = 53;
    static final int LARGEST_CONTENT = 256 << 10;
    static final int LARGEST_STORED = LARGEST_CONTENT + BlockCipher.TAG;

    static final int CONTENT_CRC_AT = 4;
    static final int STORED_LENGTH_AT = 8;
    static final int LENGTH_AT = 12;
    static final int SYNCED_AT = 16;
    static final int CODEC_AT = 24;
    static final int FLAGS_AT = 25;
    static final int KEY_AT = 28;
    static final int NONCE_AT = 32;
    static final int CSN_AT = 44;

    static final byte PLAIN = 0;
    static final byte LZ4 = 1;
    static final int ENDS_RECORD = 1;
    static final int ENDS_WHOLE = 2;

    private Block() {}

    /** Loaded on first use, since unpacking the native library takes time that a run with small blocks can save. */
    static final class Codec {
        static final LZ4Factory LZ4 = LZ4Factory.fastestInstance();

        /** Halves the time of packing, for files a twentieth larger. Only the native library offers it. */
        private static final int ACCELERATION = 8;

        private static final boolean NATIVE = Native.isLoaded();

        private Codec() {}

        static int pack(byte[] data, int at, int count, byte[] into, int intoAt) {
            if (!NATIVE) {
                return LZ4.fastCompressor().compress(data, at, count, into, intoAt);
            }
            try (LZ4JNIFastResetCompressor packer = LZ4.fastResetCompressor(ACCELERATION)) {
                return packer.compress(data, at, count, into, intoAt);
            }
        }
    }

    static ByteBuffer word() {
        return ByteBuffer.wrap("TRAILGATE\0".getBytes(UTF_8));
    }

    static ByteBuffer preamble(FileLabel label) {
        Bytes out = new Bytes(PREAMBLE).put(word().array(), 0, FORMAT_AT).putShort(FORMAT);
        label.write(out);
        return ByteBuffer.wrap(out.putInt(contentCrc(ByteBuffer.wrap(out.array()), 0, out.size()))
                .toArray());
    }

    static int flags(boolean endsRecord, boolean betweenTransactions) {
        return !endsRecord ? 0 : betweenTransactions ? ENDS_RECORD | ENDS_WHOLE : ENDS_RECORD;
    }

    static boolean has(ByteBuffer data, int at, int flag) {
        return (data.get(at + FLAGS_AT) & flag) != 0;
    }

    /** With the header. */
    static int size(ByteBuffer data, int at) {
        return HEADER + data.getInt(at + STORED_LENGTH_AT);
    }

    static boolean headerIsSound(ByteBuffer data, int at, int sequence, long offset) {
        int stored = data.getInt(at + STORED_LENGTH_AT);
        return stored >= 0 && stored <= LARGEST_STORED && headerCrc(data, at, sequence, offset) == data.getInt(at);
    }

    static boolean contentIsSound(ByteBuffer data, int at) {
        return contentCrc(data, at + HEADER, size(data, at) - HEADER) == data.getInt(at + CONTENT_CRC_AT);
    }

    static int headerCrc(ByteBuffer data, int at, int sequence, long offset) {
        CRC32C crc = new CRC32C();
        crc.update(ByteBuffer.allocate(12).putInt(sequence).putLong(offset).flip());
        crc.update(data.slice(at + 4, HEADER - 4));
        return (int) crc.getValue();
    }

    static int contentCrc(ByteBuffer data, int at, int length) {
        CRC32C crc = new CRC32C();
        crc.update(data.slice(at, length));
        return (int) crc.getValue();
    }
}
