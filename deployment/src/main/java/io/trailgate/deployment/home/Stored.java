package io.trailgate.deployment.home;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trailgate.core.Folders;
import io.trailgate.core.Formats;
import io.trailgate.core.Problem;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;

/** A small file of names and values that carries its format's version. */
public final class Stored {
    private static final String FORMAT = "1";

    private final Path file;
    private final Properties values = new Properties();

    /** An empty one, to fill and write. */
    public Stored(Path file) {
        this.file = file;
        values.setProperty("format", FORMAT);
    }

    public static Optional<Stored> read(Path file) {
        Stored stored = new Stored(file);
        stored.values.clear();
        try (Reader reader = Files.newBufferedReader(file)) {
            stored.values.load(reader);
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw Problem.ofFile(file, e).stop(e);
        }
        if (!stored.get("format").equals(FORMAT)) {
            throw Formats.tooNew(file.toString(), stored.get("format"), Integer.parseInt(FORMAT));
        }
        return Optional.of(stored);
    }

    public static Stored readOrEmpty(Path file) {
        return read(file).orElseGet(() -> new Stored(file));
    }

    /** The values whose names start with the prefix, by the rest of their names. */
    public Map<String, String> under(String prefix) {
        Map<String, String> found = new TreeMap<>();
        values.stringPropertyNames().stream()
                .filter(name -> name.startsWith(prefix))
                .forEach(name -> found.put(name.substring(prefix.length()), get(name)));
        return found;
    }

    public String get(String name) {
        return find(name)
                .orElseThrow(() -> new Problem(
                                "HOME_DAMAGED", file + " has no value for " + name + ".", "Restore it from a copy.")
                        .stop());
    }

    public Optional<String> find(String name) {
        return Optional.ofNullable(values.getProperty(name));
    }

    public Stored set(String name, Object value) {
        values.setProperty(name, value.toString());
        return this;
    }

    public void unset(String name) {
        values.remove(name);
    }

    public void write() {
        StringWriter text = new StringWriter();
        try {
            values.store(text, null);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Folders.replace(file, text.toString().getBytes(UTF_8));
    }
}
