package io.trailgate.deployment.home;

import io.trailgate.core.Folders;
import io.trailgate.core.Problem;
import io.trailgate.trail.Keys;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import javax.crypto.SecretKey;

/**
 * The keys of encrypted trails, a file each. To read such a trail in another deployment, copy the files there; they are
 * noticed without a restart.
 */
public final class MasterKeys implements Keys {
    /** The current one is the newest that was made in this home. */
    public record Version(int id, Instant created, boolean current) {}

    private static final String PREFIX = "masterkey-";

    private final Path folder;
    private final Map<Integer, SecretKey> known = new ConcurrentHashMap<>();
    private volatile int current;

    MasterKeys(Path folder) {
        this.folder = folder;
    }

    /** Makes the first key if there is none. */
    @Override
    public synchronized int currentId() {
        if (current == 0) {
            current = storedCurrent().orElseGet(this::renew);
        }
        return current;
    }

    @Override
    public Optional<SecretKey> find(int id) {
        if (!known.containsKey(id)) {
            Stored.read(file(id)).ifPresent(stored -> known.put(id, Vault.keyOf(stored.get("key"))));
        }
        return Optional.ofNullable(known.get(id));
    }

    /** Makes a key for all that is written from now on, and returns its id. */
    public synchronized int renew() {
        int id = new SecureRandom().nextInt(1, Integer.MAX_VALUE);
        new Stored(file(id))
                .set("id", id)
                .set("key", Vault.newKey())
                .set("created", Instant.now())
                .write();
        new Stored(currentFile()).set("id", id).write();
        current = id;
        return id;
    }

    /** Oldest first. */
    public List<Version> versions() {
        int inUse = storedCurrent().orElse(0);
        return Folders.list(folder).stream()
                .filter(file -> file.getFileName().toString().matches(PREFIX + "\\d+\\.properties"))
                .flatMap(file -> Stored.read(file).stream())
                .map(stored -> new Version(
                        Integer.parseInt(stored.get("id")),
                        Instant.parse(stored.get("created")),
                        Integer.parseInt(stored.get("id")) == inUse))
                .sorted(Comparator.comparing(Version::created))
                .toList();
    }

    /** What it encrypted can never be read again. */
    public synchronized void delete(int id) {
        Version version = versions().stream()
                .filter(each -> each.id() == id)
                .findFirst()
                .orElseThrow(() -> Labels.missing(
                        "master key",
                        Integer.toString(id),
                        versions().stream()
                                .map(each -> Integer.toString(each.id()))
                                .toList()));
        if (version.current()) {
            throw new Problem(
                            Problem.WRONG_STATE,
                            "Master key " + id + " is the current one.",
                            "Run RENEW MASTERKEY first.")
                    .stop();
        }
        Folders.delete(file(id));
        known.remove(id);
    }

    private Optional<Integer> storedCurrent() {
        return Stored.read(currentFile()).map(stored -> Integer.valueOf(stored.get("id")));
    }

    private Path currentFile() {
        return folder.resolve("current-masterkey.properties");
    }

    private Path file(int id) {
        return folder.resolve(PREFIX + id + ".properties");
    }
}
