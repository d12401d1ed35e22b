package io.trailgate.trail;

import io.trailgate.core.Bytes;
import io.trailgate.core.Problem;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import javax.crypto.Cipher;
import javax.crypto.SecretKey;
import javax.crypto.spec.GCMParameterSpec;

/** AES-256-GCM over a block's content. The tag covers the block's header and place, so no block can be moved. */
final class BlockCipher {
    static final int TAG = 16;
    private static final int NONCE = 12;

    private final Keys keys;
    private final SecureRandom random = new SecureRandom();
    private final Cipher cipher;

    BlockCipher(Keys keys) {
        this.keys = keys;
        try {
            cipher = Cipher.getInstance("AES/GCM/NoPadding");
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Fills in the key id and nonce of a header that lacks only those and its checksums, and encrypts after it. */
    void seal(ByteBuffer block, FileLabel file, long offset, byte[] data, int at, int count) {
        // Random, since recovery lets another block take the place of one that was cut away.
        byte[] nonce = new byte[NONCE];
        random.nextBytes(nonce);
        block.putInt(Block.KEY_AT, keys.currentId()).put(Block.NONCE_AT, nonce);
        try {
            start(Cipher.ENCRYPT_MODE, block, 0, file, offset, "The trail");
            cipher.doFinal(data, at, count, block.array(), block.arrayOffset() + Block.HEADER);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Decrypts the sound block at that index, and returns the length of what it held. */
    int open(ByteBuffer data, int at, FileLabel file, long offset, Path path, byte[] into) {
        try {
            start(Cipher.DECRYPT_MODE, data, at, file, offset, "Trail file " + path);
            return cipher.doFinal(
                    data.array(), data.arrayOffset() + at + Block.HEADER, Block.size(data, at) - Block.HEADER, into, 0);
        } catch (GeneralSecurityException e) {
            throw new Problem(
                            "WRONG_KEY",
                            "Master key " + keyId(data, at) + " does not decrypt trail file " + path + " at offset "
                                    + offset
                                    + ". It is another key than the one that encrypted it, or the file was altered.",
                            "Install the master key of the deployment that wrote the trail, or restore the file.")
                    .stop(e);
        }
    }

    private void start(int mode, ByteBuffer data, int at, FileLabel file, long offset, String what)
            throws GeneralSecurityException {
        SecretKey key = keys.find(data.getInt(at + Block.KEY_AT))
                .orElseThrow(() -> new Problem(
                                "KEY_MISSING",
                                what + " needs master key " + keyId(data, at)
                                        + ", which this deployment does not have.",
                                "Copy credentials/masterkey-" + keyId(data, at)
                                        + ".properties from the home of the deployment that wrote the trail.")
                        .stop());
        cipher.init(
                mode,
                key,
                new GCMParameterSpec(8 * TAG, data.array(), data.arrayOffset() + at + Block.NONCE_AT, NONCE));
        Bytes place = new Bytes(128);
        file.write(place);
        place.putLong(offset)
                .put(
                        data.array(),
                        data.arrayOffset() + at + Block.STORED_LENGTH_AT,
                        Block.HEADER - Block.STORED_LENGTH_AT);
        cipher.updateAAD(place.array(), 0, place.size());
    }

    private static int keyId(ByteBuffer data, int at) {
        return data.getInt(at + Block.KEY_AT);
    }
}
