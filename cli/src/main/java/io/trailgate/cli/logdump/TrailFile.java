package io.trailgate.cli.logdump;

import io.trailgate.core.Problem;
import io.trailgate.deployment.home.Home;
import io.trailgate.trail.FileScan;
import io.trailgate.trail.Keys;
import io.trailgate.trail.Trail;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One file of a trail, with the keys of its home. */
public record TrailFile(Trail trail, int sequence, Keys keys) {
    private static final Pattern NUMBERED = Pattern.compile("(.+)(\\d{9})");

    /** The file at a path, or all files of the trail at a path with no number. A named home is searched too. */
    public static List<TrailFile> find(Path path, @Nullable Home home) {
        List<TrailFile> files = at(path, home);
        if (files.isEmpty() && home != null) {
            files = at(home.folder().resolve("trails").resolve(path), home);
        }
        if (files.isEmpty()) {
            throw new Problem(
                            "NO_TRAIL",
                            "There is no trail and no trail file at " + path + ".",
                            "Name a file such as HOME/trails/aa000000000, or its trail as HOME/trails/aa.\n"
                                    + "A copy must keep its number, which its checksums cover.")
                    .stop();
        }
        return files;
    }

    private static List<TrailFile> at(Path given, @Nullable Home home) {
        Path path = given.toAbsolutePath().normalize();
        Path folder = path.getParent();
        if (folder == null || !Files.isDirectory(folder)) {
            return List.of();
        }
        Keys keys = home == null ? keysAbove(folder) : home.masterKeys();
        String name = String.valueOf(path.getFileName());
        Matcher numbered = NUMBERED.matcher(name);
        if (Files.isRegularFile(path) && numbered.matches()) {
            return List.of(new TrailFile(
                    new Trail(folder, numbered.group(1), keys), Integer.parseInt(numbered.group(2)), keys));
        }
        Trail trail = new Trail(folder, name, keys);
        return trail.sequences().stream()
                .map(sequence -> new TrailFile(trail, sequence, keys))
                .toList();
    }

    private static Keys keysAbove(Path folder) {
        return Stream.iterate(folder, above -> above != null, Path::getParent)
                .map(Home::new)
                .filter(Home::exists)
                .findFirst()
                .<Keys>map(Home::masterKeys)
                .orElse(Keys.NONE);
    }

    Path path() {
        return trail.file(sequence);
    }

    TrailFile following() {
        return new TrailFile(trail, sequence + 1, keys);
    }

    Cursor open() {
        return new Cursor(new FileScan(path(), sequence, keys));
    }
}
