package io.trailgate.deployment.home;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trailgate.core.DatabaseUrl;
import io.trailgate.core.Problem;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Base64;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Database URLs by alias. One that holds a password is stored under AES-GCM, with a key in a file of its own. */
public final class Credentials {
    private static final int NONCE_BYTES = 12;

    private final Path storeFile;
    private final Path keyFile;

    Credentials(Path folder) {
        storeFile = folder.resolve("store.properties");
        keyFile = folder.resolve("key.properties");
    }

    public DatabaseUrl get(String alias) {
        Stored store = store();
        String address = store.find(urlOf(alias))
                .orElseThrow(() -> new Problem(
                                "UNKNOWN_ALIAS",
                                "The home has no credential named " + alias + ".",
                                "Correct USERIDALIAS in the parameter file.")
                        .stop());
        return DatabaseUrl.parse(store.find(secretOf(alias)).map(this::decrypt).orElse(address));
    }

    public void put(String alias, DatabaseUrl url) {
        Stored store = store().set(urlOf(alias), url);
        store.unset(secretOf(alias));
        if (url.hasSecrets()) {
            store.set(secretOf(alias), encrypt(url.reveal()));
        }
        store.write();
    }

    private static String urlOf(String alias) {
        return alias + ".url";
    }

    private static String secretOf(String alias) {
        return alias + ".secret";
    }

    private Stored store() {
        return Stored.read(storeFile).orElseGet(() -> new Stored(storeFile));
    }

    private String encrypt(String plain) {
        if (!Files.exists(keyFile)) {
            new Stored(keyFile)
                    .set("key", Base64.getEncoder().encodeToString(random(32)))
                    .write();
        }
        byte[] nonce = random(NONCE_BYTES);
        byte[] sealed = crypt(Cipher.ENCRYPT_MODE, nonce, plain.getBytes(UTF_8));
        return Base64.getEncoder()
                .encodeToString(ByteBuffer.allocate(NONCE_BYTES + sealed.length)
                        .put(nonce)
                        .put(sealed)
                        .array());
    }

    private String decrypt(String stored) {
        byte[] bytes = Base64.getDecoder().decode(stored);
        byte[] sealed = Arrays.copyOfRange(bytes, NONCE_BYTES, bytes.length);
        return new String(crypt(Cipher.DECRYPT_MODE, Arrays.copyOf(bytes, NONCE_BYTES), sealed), UTF_8);
    }

    private byte[] crypt(int mode, byte[] nonce, byte[] input) {
        Problem unreadable = new Problem(
                "HOME_DAMAGED",
                "The stored passwords cannot be read with " + keyFile + ".",
                "Restore that file, or delete the lines with '.secret' from " + storeFile
                        + " and give the passwords again.");
        byte[] key = Base64.getDecoder()
                .decode(Stored.read(keyFile).orElseThrow(unreadable::stop).get("key"));
        try {
            Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
            cipher.init(mode, new SecretKeySpec(key, "AES"), new GCMParameterSpec(128, nonce));
            return cipher.doFinal(input);
        } catch (GeneralSecurityException e) {
            throw unreadable.stop(e);
        }
    }

    private static byte[] random(int length) {
        byte[] bytes = new byte[length];
        new SecureRandom().nextBytes(bytes);
        return bytes;
    }
}
