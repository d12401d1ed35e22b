package io.trailgate.deployment.home;

import static java.util.Objects.requireNonNull;

import io.trailgate.core.Findings;
import io.trailgate.core.Folders;
import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import io.trailgate.core.settings.TrailName;
import io.trailgate.trail.Trail;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A deployment's folder. Anyone may read it; changing it takes its {@link #lock}. */
public final class Home {
    private static final String MARKER = "trailgate.properties";

    /** In the order of removal: without its groups, the rest of a home means nothing. */
    private static final List<String> ENTRIES =
            List.of("groups", "trails", "work", "params", "reports", "credentials", "config", "run");

    /** Held for as long as a process works in the home. */
    public interface Lock extends AutoCloseable {
        @Override
        void close();
    }

    private final Path folder;

    private final Credentials credentials;
    private final MasterKeys masterKeys;
    private final Map<String, Trail> trails = new ConcurrentHashMap<>();
    private final Map<String, LogFile> logs = new ConcurrentHashMap<>();
    private @Nullable GroupFiles groups;
    private @Nullable Profiles profiles;

    public Home(Path folder) {
        this.folder = folder;
        Path secrets = folder.resolve("credentials");
        credentials =
                new Credentials(secrets.resolve("store.properties"), new Vault(secrets.resolve("key.properties")));
        masterKeys = new MasterKeys(secrets);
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
        forget();
    }

    /** What was read before may have been changed by another process, or deleted. */
    private synchronized void forget() {
        groups = null;
        profiles = null;
        trails.clear();
    }

    /** Tries for that long. */
    public Optional<Lock> lock(Duration patience) {
        Path file = Folders.create(folder.resolve("run")).resolve("lock");
        long deadline = System.nanoTime() + patience.toNanos();
        try {
            FileChannel channel = FileChannel.open(
                    file, Set.of(StandardOpenOption.CREATE, StandardOpenOption.WRITE), Folders.OWNER_ONLY);
            while (channel.tryLock() == null) {
                if (System.nanoTime() - deadline >= 0) {
                    channel.close();
                    return Optional.empty();
                }
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
            }
            forget();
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

    public synchronized GroupFiles groups() {
        if (groups == null) {
            groups = new GroupFiles(folder.resolve("groups"));
        }
        return groups;
    }

    public synchronized Profiles profiles() {
        if (profiles == null) {
            profiles = new Profiles(configFolder().resolve("profiles.properties"));
        }
        return profiles;
    }

    /** Forgets the groups and their trails. */
    public void clear() {
        for (String entry : List.of("groups", "trails", "work")) {
            Folders.delete(folder.resolve(entry));
            Folders.create(folder.resolve(entry));
        }
        forget();
    }

    public ParameterFiles parameters() {
        return new ParameterFiles(folder.resolve("params"));
    }

    /** Always the same object for one name, since a trail's writer and readers meet in it. */
    public Trail trail(String name) {
        return trails.computeIfAbsent(TrailName.of(name), plain -> {
            Path path = folder.resolve("trails").resolve(plain);
            return new Trail(
                    requireNonNull(path.getParent()), path.getFileName().toString(), masterKeys);
        });
    }

    /** The names of the trails that have files. */
    public Set<String> trailNames() {
        Path root = folder.resolve("trails");
        Set<String> names = new TreeSet<>();
        Deque<Path> left = new ArrayDeque<>(Folders.list(root));
        for (Path path = left.poll(); path != null; path = left.poll()) {
            if (path.getFileName().toString().matches("[A-Za-z][A-Za-z0-9]\\d{9}")) {
                names.add(root.relativize(path).toString().replaceFirst("\\d{9}$", ""));
            } else if (Files.isDirectory(path)) {
                left.addAll(Folders.list(path));
            }
        }
        return names;
    }

    /** A folder that is the group's alone, and goes with it. It may not exist yet. */
    public Path workFolder(Group group) {
        return folder.resolve("work").resolve(group.id());
    }

    public LogFile report(Group group) {
        return log((group.kind().isPath() ? group.kind() + "-" : "") + group.name() + ".rpt");
    }

    public LogFile discards(Group group) {
        return log(group.name() + ".dsc");
    }

    /** The message log, which has the audit lines too. */
    public LogFile messages() {
        return log("ggserr.log");
    }

    private LogFile log(String name) {
        return logs.computeIfAbsent(
                name, unused -> new LogFile(folder.resolve("reports").resolve(name)));
    }

    public Credentials credentials() {
        return credentials;
    }

    public MasterKeys masterKeys() {
        return masterKeys;
    }

    /** For the deployment's own settings, users and certificate. */
    public Path configFolder() {
        return folder.resolve("config");
    }

    /** PEM certificates of the deployments that paths may dial. */
    public Path trustedFolder() {
        return configFolder().resolve("trusted");
    }

    public Path statusFile() {
        return folder.resolve("run").resolve("status.properties");
    }

    /** While this file exists, the running process is asked to stop. */
    public Path stopRequest() {
        return folder.resolve("run").resolve("stop");
    }
}
