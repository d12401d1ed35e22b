package io.trailgate.server.access;

import io.trailgate.admin.Role;
import io.trailgate.core.Problem;
import io.trailgate.deployment.home.Home;
import io.trailgate.deployment.home.Labels;
import io.trailgate.deployment.home.Stored;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The deployment's users. Their names ignore case. */
public final class Users {
    public static final String FIRST = "admin";

    /** One user. */
    public record User(String name, Role role, String info, String hash) {
        @Override
        public String toString() {
            return name;
        }
    }

    private final Path file;
    private final String secret = Passwords.random();

    /** By password hash, the fingerprint of the login that matched it, which makes the next check cheap. */
    private final Map<String, String> proven = new ConcurrentHashMap<>();

    private volatile Map<String, User> users = new TreeMap<>();

    public Users(Home home) {
        file = home.configFolder().resolve("users.properties");
        Stored stored = Stored.readOrEmpty(file);
        stored.under("name.")
                .forEach((key, name) -> users.put(
                        key,
                        new User(
                                name,
                                Role.valueOf(stored.get("role." + key)),
                                stored.get("info." + key),
                                stored.get("hash." + key))));
    }

    static String keyOf(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    public List<User> all() {
        return List.copyOf(users.values());
    }

    public Optional<User> find(String name) {
        return Optional.ofNullable(users.get(keyOf(name)));
    }

    /** Makes or resets the user {@link #FIRST}, and returns the password, which is random if none is given. */
    public synchronized String resetFirst(@Nullable String given) {
        String password = given == null ? Passwords.random() : given;
        put(new User(FIRST, Role.SECURITY, "", hash(FIRST, password)));
        return password;
    }

    public synchronized void add(String name, Role role, String info, String password) {
        if (!name.matches("\\w[\\w.@#$-]{0,63}")) {
            throw new Problem(
                            "BAD_NAME",
                            "'" + name + "' is no user name.",
                            "Use up to 64 letters, digits, _ . @ # $ and -.")
                    .stop();
        }
        if (find(name).isPresent()) {
            throw Labels.taken("user", name);
        }
        put(new User(name, role, info, hash(name, password)));
    }

    public synchronized void change(String name, Optional<String> info, Optional<String> password) {
        User old = find(name).orElseThrow(() -> Labels.missing("user", name, List.of()));
        put(new User(
                old.name(),
                old.role(),
                info.orElse(old.info()),
                password.map(given -> hash(name, given)).orElse(old.hash())));
    }

    public synchronized void delete(String name) {
        Map<String, User> rest = new TreeMap<>(users);
        rest.remove(keyOf(name));
        if (rest.values().stream().noneMatch(user -> user.role() == Role.SECURITY)) {
            throw new Problem(
                            Problem.WRONG_STATE,
                            name + " is the last user with the role Security.",
                            "Add another first.")
                    .stop();
        }
        store(rest);
    }

    private String hash(String name, String password) {
        String hash = Passwords.hash(password);
        proven.put(hash, fingerprint(name, password));
        return hash;
    }

    private void put(User user) {
        Map<String, User> changed = new TreeMap<>(users);
        changed.put(keyOf(user.name()), user);
        store(changed);
    }

    private void store(Map<String, User> changed) {
        Stored stored = new Stored(file);
        changed.forEach((key, user) -> stored.set("name." + key, user.name())
                .set("role." + key, user.role())
                .set("info." + key, user.info())
                .set("hash." + key, user.hash()));
        stored.write();
        users = changed;
        proven.keySet().retainAll(changed.values().stream().map(User::hash).toList());
    }

    /** Tells logins apart in memory without keeping their passwords. */
    String fingerprint(String name, String password) {
        return Passwords.fingerprint(secret + keyOf(name) + ":" + password);
    }

    /** Quick, and knows only logins that have worked since the start. */
    Optional<User> recognise(String name, String fingerprint) {
        return find(name).filter(user -> Passwords.same(fingerprint, proven.getOrDefault(user.hash(), "")));
    }

    /** Slow, and just as slow for a name that is unknown. */
    Optional<User> verify(String name, String password) {
        Optional<User> user = find(name);
        String hash = user.map(User::hash).orElse(Passwords.NO_HASH);
        if (!Passwords.matches(hash, password)) {
            return Optional.empty();
        }
        proven.put(hash, fingerprint(name, password));
        return user;
    }
}
