package io.trailgate.cli.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trailgate.core.Folders;
import io.trailgate.core.Problem;
import io.trailgate.core.settings.NamePattern;
import io.trailgate.deployment.home.Labels;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Supplier;

/** The client's own logins to deployments, in a file that only its owner can read. */
final class SavedLogins {
    private static final String FORMAT = "format";
    private static final String USER = "user.";
    private static final String PASSWORD = "password.";

    /** A deployment's user. */
    record Login(String user, String password) {
        @Override
        public String toString() {
            return user;
        }
    }

    private final Path folder;
    private final Path file;

    SavedLogins(Map<String, String> environment) {
        folder = Path.of(environment.getOrDefault("HOME", System.getProperty("user.home")), ".config", "trailgate");
        file = folder.resolve("logins.properties");
    }

    Optional<Login> find(String name) {
        Properties saved = read();
        return Optional.ofNullable(saved.getProperty(USER + name))
                .map(user -> new Login(user, saved.getProperty(PASSWORD + name, "")));
    }

    String add(String name, String user, Supplier<String> password) {
        if (find(Labels.plain("login", name)).isPresent()) {
            throw Labels.taken("saved login", name);
        }
        String secret = password.get();
        Properties saved = read();
        saved.setProperty(USER + name, user);
        saved.setProperty(PASSWORD + name, secret);
        write(saved);
        return "Saved login " + name + " in " + file + ".";
    }

    String describe(String pattern) {
        Properties saved = read();
        List<String> lines = saved.stringPropertyNames().stream()
                .filter(key -> key.startsWith(USER))
                .map(key -> key.substring(USER.length()))
                .filter(new NamePattern(pattern, false)::matches)
                .sorted()
                .map(name -> name + "  user " + saved.getProperty(USER + name))
                .toList();
        return lines.isEmpty() ? "No saved logins found." : String.join("\n", lines);
    }

    String delete(String name) {
        Properties saved = read();
        if (saved.remove(USER + name) == null) {
            throw Labels.missing("saved login", name, List.of());
        }
        saved.remove(PASSWORD + name);
        write(saved);
        return "Deleted login " + name + ".";
    }

    private Properties read() {
        Properties saved = new Properties();
        try {
            saved.load(new StringReader(Files.exists(file) ? Files.readString(file) : FORMAT + "=1"));
        } catch (IOException e) {
            throw Problem.ofFile(file, e).stop(e);
        }
        if (!"1".equals(saved.getProperty(FORMAT))) {
            throw new Problem(
                            "FILE_ACCESS",
                            file + " has a format that this release does not know.",
                            "Use the release that wrote it, or delete it.")
                    .stop();
        }
        return saved;
    }

    private void write(Properties saved) {
        StringWriter text = new StringWriter();
        try {
            saved.store(text, null);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Folders.create(folder);
        Folders.replace(file, text.toString().getBytes(UTF_8));
    }
}
