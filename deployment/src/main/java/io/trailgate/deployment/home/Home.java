package io.trailgate.deployment.home;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trailgate.core.Findings;
import io.trailgate.core.Folders;
import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import io.trailgate.trail.Trail;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** A deployment's folder. Anyone may read it; changing it takes its {@link #lock}. */
public final class Home {
    private static final String MARKER = "trailgate.properties";

    /** In the order of removal: without its groups, the rest of a home means nothing. */
    private static final List<String> ENTRIES =
            List.of("groups", "trails", "spool", "params", "reports", "credentials", "run");

    /** Held for as long as a process works in the home. */
    public interface Lock extends AutoCloseable {
        @Override
        void close();
    }

    private final Path folder;

    public Home(Path folder) {
        this.folder = folder;
    }

    public Path folder() {
        return folder;
    }

    public boolean exists() {
        return Stored.read(folder.resolve(MARKER)).isPresent();
    }

    /** Makes the folder a home, if it is not one yet. */
    public void create() {
        if (!exists()) {
            requireRoom();
            Folders.create(folder);
            new Stored(folder.resolve(MARKER)).write();
        }
        ENTRIES.forEach(entry -> Folders.create(folder.resolve(entry)));
    }

    /** {@link #erase} must never meet someone else's files. */
    public void requireRoom() {
        List<String> taken = ENTRIES.stream()
                .filter(entry -> Files.exists(folder.resolve(entry)))
                .toList();
        if (!exists() && !taken.isEmpty()) {
            throw new Problem(
                            "NOT_A_HOME",
                            folder + " is not a Trailgate home, and already has " + Findings.list(taken) + ".",
                            "Give --home a new or empty folder.")
                    .stop();
        }
    }

    public void erase() {
        ENTRIES.forEach(entry -> Folders.delete(folder.resolve(entry)));
        Folders.delete(folder.resolve(MARKER));
    }

    /** Tries for that long. */
    public Optional<Lock> lock(Duration patience) {
        Path file = Folders.create(folder.resolve("run")).resolve("lock");
        long deadline = System.nanoTime() + patience.toNanos();
        try {
            FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            while (channel.tryLock() == null) {
                if (System.nanoTime() - deadline >= 0) {
                    channel.close();
                    return Optional.empty();
                }
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
            }
            return Optional.of(() -> {
                try {
                    channel.close();
                } catch (IOException e) {
                    throw Problem.ofFile(file, e).stop(e);
                }
            });
        } catch (IOException e) {
            throw Problem.ofFile(file, e).stop(e);
        }
    }

    public ProblemException inUse() {
        return new Problem(
                        "HOME_IN_USE",
                        "Another Trailgate process is running in " + folder + ".",
                        "Stop it first, or give this one another --home. 'trailgate status' shows what it is doing.")
                .stop();
    }

    public Optional<Group> group(Group.Kind kind) {
        return Folders.list(folder.resolve("groups")).stream()
                .filter(file -> file.toString().endsWith(".properties"))
                .flatMap(file -> Stored.read(file).stream())
                .filter(stored -> stored.get("kind").equals(kind.name()))
                .map(stored -> new Group(
                        stored.get("id"),
                        kind,
                        stored.get("name"),
                        stored.get("trail"),
                        Boolean.parseBoolean(stored.get("ready"))))
                .findFirst();
    }

    public void save(Group group) {
        new Stored(folder.resolve("groups").resolve(group.id() + ".properties"))
                .set("id", group.id())
                .set("kind", group.kind())
                .set("name", group.name())
                .set("trail", group.trail())
                .set("ready", group.ready())
                .write();
    }

    /** Forgets the groups and their trails. */
    public void clear() {
        for (String entry : List.of("groups", "trails")) {
            Folders.delete(folder.resolve(entry));
            Folders.create(folder.resolve(entry));
        }
    }

    public Path parameterFile(Group group) {
        return folder.resolve("params").resolve(group.name() + ".prm");
    }

    public String parameters(Group group) {
        try {
            return Files.readString(parameterFile(group));
        } catch (CharacterCodingException e) {
            throw new Problem("BAD_PARAMETER", parameterFile(group) + " is not UTF-8 text.", "Save it as UTF-8.")
                    .stop(e);
        } catch (IOException e) {
            throw Problem.ofFile(parameterFile(group), e).stop(e);
        }
    }

    public void saveParameters(Group group, String text) {
        Folders.replace(parameterFile(group), text.getBytes(UTF_8));
    }

    public Trail trail(String name) {
        return new Trail(folder.resolve("trails"), name);
    }

    public Path spoolFolder() {
        return folder.resolve("spool");
    }

    public Path reportFile(Group group) {
        return folder.resolve("reports").resolve(group.name() + ".rpt");
    }

    public Credentials credentials() {
        return new Credentials(folder.resolve("credentials"));
    }

    public Path statusFile() {
        return folder.resolve("run").resolve("status.properties");
    }

    /** While this file exists, the running process is asked to stop. */
    public Path stopRequest() {
        return folder.resolve("run").resolve("stop");
    }
}
