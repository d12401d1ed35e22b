package io.trailgate.deployment.home;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trailgate.core.Problem;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Base64;
import javax.crypto.Cipher;
import javax.crypto.SecretKey;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Seals secrets under AES-GCM, with a key in a file of its own. */
final class Vault {
    private static final int NONCE_BYTES = 12;
    private static final int KEY_BYTES = 32;

    private final Path keyFile;

    Vault(Path keyFile) {
        this.keyFile = keyFile;
    }

    synchronized String seal(String plain) {
        if (!Files.exists(keyFile)) {
            new Stored(keyFile).set("key", newKey()).write();
        }
        byte[] nonce = random(NONCE_BYTES);
        byte[] sealed = crypt(Cipher.ENCRYPT_MODE, nonce, plain.getBytes(UTF_8));
        return Base64.getEncoder()
                .encodeToString(ByteBuffer.allocate(NONCE_BYTES + sealed.length)
                        .put(nonce)
                        .put(sealed)
                        .array());
    }

    String open(String stored) {
        byte[] bytes = Base64.getDecoder().decode(stored);
        byte[] sealed = Arrays.copyOfRange(bytes, NONCE_BYTES, bytes.length);
        return new String(crypt(Cipher.DECRYPT_MODE, Arrays.copyOf(bytes, NONCE_BYTES), sealed), UTF_8);
    }

    private byte[] crypt(int mode, byte[] nonce, byte[] input) {
        Problem unreadable = new Problem(
                "HOME_DAMAGED",
                "The stored passwords cannot be read with " + keyFile + ".",
                "Restore that file, or give the passwords again.");
        SecretKey key = keyOf(Stored.read(keyFile).orElseThrow(unreadable::stop).get("key"));
        try {
            Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
            cipher.init(mode, key, new GCMParameterSpec(128, nonce));
            return cipher.doFinal(input);
        } catch (GeneralSecurityException e) {
            throw unreadable.stop(e);
        }
    }

    /** As text. */
    static String newKey() {
        return Base64.getEncoder().encodeToString(random(KEY_BYTES));
    }

    static SecretKey keyOf(String text) {
        return new SecretKeySpec(Base64.getDecoder().decode(text), "AES");
    }

    private static byte[] random(int length) {
        byte[] bytes = new byte[length];
        new SecureRandom().nextBytes(bytes);
        return bytes;
    }
}
