package io.trailgate.deployment.home;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trailgate.core.Folders;
import io.trailgate.core.Problem;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** A text file that only grows: a report, a discard file or the message log. Its older parts are kept as {@code .1} to {@code .9}. */
public final class LogFile {
    private static final long LARGEST = 10 << 20;
    private static final int OLDER_PARTS = 9;

    private final Path file;

    LogFile(Path file) {
        this.file = file;
    }

    public Path path() {
        return file;
    }

    public synchronized void append(String line) {
        if (file.toFile().length() > LARGEST) {
            age();
        }
        try (var out = Channels.newOutputStream(Files.newByteChannel(
                file, Set.of(StandardOpenOption.CREATE, StandardOpenOption.APPEND), Folders.OWNER_ONLY))) {
            out.write((line + "\n").getBytes(UTF_8));
        } catch (IOException e) {
            throw Problem.ofFile(file, e).stop(e);
        }
    }

    /** Starts an empty part. */
    public synchronized void age() {
        try {
            for (int part = Files.exists(file) ? OLDER_PARTS : 0; part > 0; part--) {
                if (Files.exists(part(part - 1))) {
                    Files.move(part(part - 1), part(part), StandardCopyOption.REPLACE_EXISTING);
                }
            }
        } catch (IOException e) {
            throw Problem.ofFile(file, e).stop(e);
        }
    }

    /** The numbers of the parts that exist; 0 is the current one. */
    public List<Integer> parts() {
        return IntStream.rangeClosed(0, OLDER_PARTS)
                .filter(part -> Files.exists(part(part)))
                .boxed()
                .toList();
    }

    /** None if the part is missing. */
    public synchronized List<String> lines(int part) {
        try {
            return Files.exists(part(part))
                    ? new String(Files.readAllBytes(part(part)), UTF_8).lines().toList()
                    : List.of();
        } catch (IOException e) {
            throw Problem.ofFile(file, e).stop(e);
        }
    }

    public synchronized void deleteOlderParts() {
        IntStream.rangeClosed(1, OLDER_PARTS).forEach(part -> Folders.delete(part(part)));
    }

    private Path part(int number) {
        return number == 0 ? file : file.resolveSibling(file.getFileName() + "." + number);
    }
}
