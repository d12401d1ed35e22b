package io.trailgate.admin;

import io.trailgate.core.Problem;
import io.trailgate.core.settings.Alias;
import io.trailgate.deployment.home.Credential;
import io.trailgate.deployment.home.Credentials;
import io.trailgate.deployment.home.MasterKeys;
import io.trailgate.deployment.home.Message;
import io.trailgate.language.command.Command;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
/** The credential store, the master keys, and {@code DBLOGIN}. */
final class CredentialCommands {
    static final Map<String, Consumer<Job>> ALL = Map.of(
            "DBLOGIN", CredentialCommands::logIn,
            "ALTER CREDENTIALSTORE", CredentialCommands::alter,
            "INFO CREDENTIALSTORE", CredentialCommands::info,
            "ADD MASTERKEY", CredentialCommands::addKey,
            "RENEW MASTERKEY", job -> job.info("Master key version " + job.home().masterKeys().renew() + " is now the current one."),
            "INFO MASTERKEY", CredentialCommands::keys,
            "DELETE MASTERKEY", CredentialCommands::deleteKey);

    private CredentialCommands() {}

    private static void logIn(Job job) {
        Alias alias = job.alias(job.command().required("USERIDALIAS"));
        job.deployment().login(alias).close();
        job.reply().logIn(alias);
        job.line("Successfully logged into database.");
    }

    private static void alter(Job job) {
        Command command = job.command();
        Credentials store = job.home().credentials();
        String action = command.requireOneOf("ADD", "REPLACE", "DELETE");
        command.onlyWith(!action.equals("DELETE"), "ADD or REPLACE", "PASSWORD");
        if (command.text("USER").orElse("").matches("[^:/@]+/.*@.*")) {
            throw Command.bad("The user id seems to hold a password.", "Write USER user@host:port/database PASSWORD \"password\".");
        }
        Alias alias = job.alias(command.text("ALIAS").orElseGet(() -> command.required("USER").replaceFirst("^.*?://", "").replaceFirst("[:@/?].*", "")));
        if (action.equals("DELETE")) {
            store.delete(alias);
        } else {
            Credential credential = new Credential(command.required("USER"), command.text("PASSWORD").orElse(""));
            if (action.equals("ADD")) {
                store.add(alias, credential);
            } else {
                store.get(alias);
                store.put(alias, credential);
            }
        }
        job.reply().say(Message.info("OGG-15114", "Credential store altered."));
    }

    private static void info(Job job) {
        String domain = job.alias("").domain();
        Set<String> others = new TreeSet<>();
        job.line((job.command().has("DOMAIN") ? "Domain: " : "Default domain: ") + domain);
        job.home().credentials().all().forEach((alias, userId) -> {
            if (alias.domain().equals(domain)) {
                job.line("\n  Alias: " + alias.name() + "\n  Userid: " + userId);
            } else {
                others.add(alias.domain());
            }
        });
        if (!others.isEmpty()) {
            job.line("\nOther domains: " + Text.list(others));
        }
    }

    private static void addKey(Job job) {
        MasterKeys keys = job.home().masterKeys();
        if (keys.versions().stream().anyMatch(MasterKeys.Version::current)) {
            throw new Problem(Problem.ALREADY_EXISTS, "There is already a master key.", "RENEW MASTERKEY makes a new version.").stop();
        }
        job.info("Master key version " + keys.currentId() + " added.");
    }

    private static void keys(Job job) {
        List<MasterKeys.Version> versions = job.home().masterKeys().versions();
        job.line(versions.isEmpty() ? "No master key found." : "Version     Creation Date        Status");
        versions.forEach(key -> job.line(Text.pad(key.id(), 12) + Text.pad(Text.seconds(key.created()), 21) + (key.current() ? "Current" : "Available")));
    }

    private static void deleteKey(Job job) {
        int id = job.command().number("VERSION", 1).orElseThrow(() -> job.command().lacks("VERSION"));
        job.home().masterKeys().delete(id);
        job.info("Master key version " + id + " deleted.");
    }
}
