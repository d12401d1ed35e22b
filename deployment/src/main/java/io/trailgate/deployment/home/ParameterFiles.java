package io.trailgate.deployment.home;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trailgate.core.Folders;
import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import io.trailgate.core.settings.ExtractSettings;
import io.trailgate.core.settings.Globals;
import io.trailgate.core.settings.ReplicatSettings;
import io.trailgate.language.Includes;
import io.trailgate.language.ParameterFile;
import io.trailgate.language.Parsed;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The home's parameter files, {@code GLOBALS}, and the files that they include. Their names ignore case. */
public final class ParameterFiles implements Includes {
    public static final String GLOBALS = "GLOBALS";

    private final Path folder;

    ParameterFiles(Path folder) {
        this.folder = folder;
    }

    public static String nameOf(String group) {
        return Labels.group(group) + ".prm";
    }

    public List<String> names() {
        return Folders.list(folder).stream()
                .map(file -> file.getFileName().toString())
                .filter(name -> !name.endsWith(".new"))
                .toList();
    }

    public Path path(String name) {
        Labels.file(name);
        return folder.resolve(
                names().stream().filter(name::equalsIgnoreCase).findFirst().orElse(name));
    }

    public boolean exists(String name) {
        return Files.exists(path(name));
    }

    /** {@code ./dirprm} is this folder. */
    @Override
    public String read(String given) {
        String name = given.replaceFirst("^(\\./)?(dirprm/)?", "");
        if (!exists(name)) {
            throw Labels.missing("parameter file", name, List.of());
        }
        try {
            return Files.readString(path(name));
        } catch (CharacterCodingException e) {
            throw new Problem("BAD_PARAMETER", path(name) + " is not UTF-8 text.", "Save it as UTF-8.").stop(e);
        } catch (IOException e) {
            throw Problem.ofFile(path(name), e).stop(e);
        }
    }

    public void write(String name, String text) {
        Folders.replace(path(name), text.getBytes(UTF_8));
    }

    public void delete(String name) {
        if (!exists(name)) {
            throw Labels.missing("parameter file", name, List.of());
        }
        Folders.delete(path(name));
    }

    public Parsed<ExtractSettings> extract(String group) {
        return extract(group, read(nameOf(group)));
    }

    /** Reads the text as if it were the group's file. */
    public Parsed<ExtractSettings> extract(String group, String text) {
        Parsed<ExtractSettings> parsed = ParameterFile.extract(nameOf(group), text, this);
        requireNamed(group, "EXTRACT", parsed.settings().name());
        return parsed;
    }

    public Parsed<ReplicatSettings> replicat(String group) {
        return replicat(group, read(nameOf(group)));
    }

    public Parsed<ReplicatSettings> replicat(String group, String text) {
        Parsed<ReplicatSettings> parsed = ParameterFile.replicat(nameOf(group), text, this);
        requireNamed(group, "REPLICAT", parsed.settings().name());
        return parsed;
    }

    public Globals globals() {
        return exists(GLOBALS) ? ParameterFile.globals(GLOBALS, read(GLOBALS)).settings() : Globals.NONE;
    }

    private static void requireNamed(String group, String keyword, String written) {
        if (!written.equalsIgnoreCase(group)) {
            throw mismatch(group, "says " + keyword + " " + written, "Write " + keyword + " " + group + ".");
        }
    }

    /** The file contradicts its group. What it does continues a sentence that starts with the file. */
    public static ProblemException mismatch(String group, String what, String remedy) {
        return new Problem("BAD_PARAMETER", nameOf(group) + " " + what + ".", remedy).stop();
    }
}
