package io.trailgate.trail;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.zip.CRC32C;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4JNIFastResetCompressor;
import net.jpountz.util.Native;

/**
 * The layout of a trail file: {@link #PREAMBLE} bytes (the word {@code TRAILGATE}, a zero byte and a 16-bit format
 * version), then blocks. The blocks' contents, joined, are a run of records. Numbers are big-endian.
 *
 * <pre>
 *  0  u32  CRC-32C of the file's sequence number, the block's offset and bytes 4 to 43, so a moved block fails too
 *  4  u32  CRC-32C of the stored content
 *  8  i32  stored length
 * 12  i32  length once unpacked
 * 16  i64  how much of the file was synced before this block was written
 * 24  u8   codec: 0 none, 1 LZ4
 * 25  u8   flags: 1 if the content ends at the end of a record
 * 26  u16  zero
 * 28  u32  key id; 0 for no encryption
 * 32  12 bytes of nonce
 * 44  the stored content
 * </pre>
 */
final class Block {
    static final int FORMAT = 1;
    static final int PREAMBLE = 12;
    static final int HEADER = 44;
    static final int LARGEST_CONTENT = 256 << 10;

    static final int CONTENT_CRC_AT = 4;
    static final int STORED_LENGTH_AT = 8;
    static final int LENGTH_AT = 12;
    static final int SYNCED_AT = 16;
    static final int CODEC_AT = 24;
    static final int FLAGS_AT = 25;
    static final int KEY_AT = 28;

    static final byte PLAIN = 0;
    static final byte LZ4 = 1;
    static final byte ENDS_RECORD = 1;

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

    static ByteBuffer preamble() {
        return ByteBuffer.allocate(PREAMBLE)
                .put("TRAILGATE\0".getBytes(UTF_8))
                .putShort((short) FORMAT)
                .flip();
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
