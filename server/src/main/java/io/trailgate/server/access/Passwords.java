package io.trailgate.server.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trailgate.core.Problem;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/** Hashes passwords. A hash names its method and cost, so that both can be raised later. */
final class Passwords {
    private static final String METHOD = "PBKDF2WithHmacSHA512";
    private static final int ROUNDS = 210_000;
    private static final int SHORTEST = 8;
    private static final int LONGEST = 1024;

    /** Matches no password, and takes as long to check as a real one. */
    static final String NO_HASH = METHOD + ":" + ROUNDS + ":" + random() + ":";

    private Passwords() {}

    static String random() {
        byte[] bytes = new byte[16];
        new SecureRandom().nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    static String hash(String password) {
        if (password.length() < SHORTEST || password.length() > LONGEST) {
            throw new Problem(
                            "BAD_VALUE",
                            "The password is too short or too long.",
                            "Give one of " + SHORTEST + " to " + LONGEST + " characters.")
                    .stop();
        }
        return derive(METHOD, ROUNDS, random(), password);
    }

    static boolean matches(String hash, String password) {
        String[] parts = hash.split(":", -1);
        return same(hash, derive(parts[0], Integer.parseInt(parts[1]), parts[2], password));
    }

    private static String derive(String method, int rounds, String salt, String password) {
        try {
            byte[] key = SecretKeyFactory.getInstance(method)
                    .generateSecret(new PBEKeySpec(password.toCharArray(), salt.getBytes(UTF_8), rounds, 256))
                    .getEncoded();
            return method + ":" + rounds + ":" + salt + ":" + HexFormat.of().formatHex(key);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Quick to make, and so never stored. */
    static String fingerprint(String text) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Takes no less time where they differ early. */
    static boolean same(String one, String other) {
        return MessageDigest.isEqual(one.getBytes(UTF_8), other.getBytes(UTF_8));
    }
}
