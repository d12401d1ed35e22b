package io.trailgate.deployment.home;

import io.trailgate.core.ProblemException;
import io.trailgate.core.settings.Alias;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The credential store. What is secret is stored sealed. */
public final class Credentials {
    private static final String SHOWN = "shown.";
    private static final String USER = "user.";
    private static final String PASSWORD = "password.";

    private final Path file;
    private final Vault vault;

    Credentials(Path file, Vault vault) {
        this.file = file;
        this.vault = vault;
    }

    /** The user ids, without secrets, in order of domain and alias. */
    public synchronized Map<Alias, String> all() {
        Map<Alias, String> all = new LinkedHashMap<>();
        Stored.readOrEmpty(file)
                .under(SHOWN)
                .forEach((key, userId) -> all.put(new Alias(key.split("\\.", -1)[0], key.split("\\.", -1)[1]), userId));
        return all;
    }

    public synchronized Credential get(Alias alias) {
        Stored store = Stored.readOrEmpty(file);
        String shown = store.find(SHOWN + keyOf(alias)).orElseThrow(() -> unknown(alias));
        return new Credential(
                store.find(USER + keyOf(alias)).map(vault::open).orElse(shown),
                store.find(PASSWORD + keyOf(alias)).map(vault::open).orElse(""));
    }

    public synchronized void add(Alias alias, Credential credential) {
        if (all().containsKey(alias)) {
            throw Labels.taken("credential", alias.toString());
        }
        put(alias, credential);
    }

    public void put(Alias alias, Credential credential) {
        DriverOptions.requireHarmless(credential);
        putOwn(alias, credential);
    }

    /** For a URL from this process's own command line, which may have any option of the driver. */
    public synchronized void putOwn(Alias alias, Credential credential) {
        Stored store = without(alias).set(SHOWN + keyOf(alias), credential);
        if (!credential.toString().equals(credential.userId())) {
            store.set(USER + keyOf(alias), vault.seal(credential.userId()));
        }
        if (!credential.password().isEmpty()) {
            store.set(PASSWORD + keyOf(alias), vault.seal(credential.password()));
        }
        store.write();
    }

    public synchronized void delete(Alias alias) {
        if (!all().containsKey(alias)) {
            throw unknown(alias);
        }
        without(alias).write();
    }

    private Stored without(Alias alias) {
        Stored store = Stored.readOrEmpty(file);
        List.of(SHOWN, USER, PASSWORD).forEach(prefix -> store.unset(prefix + keyOf(alias)));
        return store;
    }

    private ProblemException unknown(Alias alias) {
        return Labels.missing(
                "credential",
                alias.toString(),
                all().keySet().stream().map(Alias::toString).toList());
    }

    private static String keyOf(Alias alias) {
        return Labels.alias("domain", alias.domain()) + "." + Labels.alias("alias", alias.name());
    }
}
