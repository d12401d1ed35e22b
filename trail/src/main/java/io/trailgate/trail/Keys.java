package io.trailgate.trail;

import io.trailgate.core.Problem;
import java.util.Optional;
import javax.crypto.SecretKey;

/** The master keys under which trails are encrypted. Ids are never 0, and differ between deployments. */
public interface Keys {
    /** For trails that are not encrypted. */
    Keys NONE = new Keys() {
        @Override
        public int currentId() {
            throw new Problem(
                            "KEY_MISSING",
                            "A trail is to be encrypted, and there is no master key.",
                            "Add a master key, or turn encryption off.")
                    .stop();
        }

        @Override
        public Optional<SecretKey> find(int id) {
            return Optional.empty();
        }
    };

    /** The key for what is written now. */
    int currentId();

    Optional<SecretKey> find(int id);
}
