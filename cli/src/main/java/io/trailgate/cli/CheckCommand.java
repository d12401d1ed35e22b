package io.trailgate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import io.trailgate.core.Units;
import io.trailgate.language.ParameterFile;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "check", description = "Checks parameter files, with no database.")
final class CheckCommand implements Callable<Integer> {
    private static final int LARGEST_FILE = 16 << 20;

    private final Context context;

    @Parameters(
            arity = "1..*",
            paramLabel = "FILE",
            description = "The file of an Extract, a pump or a Replicat, or GLOBALS.")
    private List<Path> files = List.of();

    CheckCommand(Context context) {
        this.context = context;
    }

    @Override
    public Integer call() {
        int status = Main.DONE;
        for (Path file : files) {
            try {
                List<String> notices =
                        ParameterFile.check(file.toString(), read(file), name -> read(beside(file, name)));
                context.out()
                        .println(file + ": valid"
                                + (notices.isEmpty() ? "" : ", with " + Units.count(notices.size(), "notice")));
                notices.forEach(notice -> context.out().println("  " + notice));
            } catch (ProblemException e) {
                context.out().println(file + ": not valid");
                context.out().print(e.problem().toString().indent(2));
                status = Main.FAILED;
            }
        }
        return status;
    }

    /** A deployment keeps all these files in one folder, which files name as {@code dirprm}. */
    private static Path beside(Path file, String name) {
        try {
            return file.resolveSibling(name.replaceFirst("^(\\./)?(dirprm/)?", ""));
        } catch (InvalidPathException e) {
            throw new Problem("FILE_ACCESS", "This is no file's name.", "Type the name again.").stop(e);
        }
    }

    private static String read(Path file) {
        try {
            if (Files.size(file) > LARGEST_FILE || !Files.isRegularFile(file)) {
                throw new Problem("FILE_ACCESS", file + " is not a file of at most 16 MB.", "Name a parameter file.")
                        .stop();
            }
            return Files.readString(file, UTF_8);
        } catch (CharacterCodingException e) {
            throw new Problem("FILE_ACCESS", file + " is not text in UTF-8.", "Save it as UTF-8.").stop(e);
        } catch (IOException e) {
            throw Problem.ofFile(file, e).stop(e);
        }
    }
}
