package io.trailgate.cli.admin;

import io.trailgate.core.Problem;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;

/** The machine that the client runs on: its folder, shell and editor. */
final class Host {
    private final PrintStream out;
    private final boolean interactive;
    private Path folder = Path.of("").toAbsolutePath();
    private String editor;

    Host(PrintStream out, Map<String, String> environment, boolean interactive) {
        this.out = out;
        this.interactive = interactive;
        editor = environment.getOrDefault("VISUAL", environment.getOrDefault("EDITOR", "vi"));
    }

    static String versions() {
        return "Trailgate " + Host.class.getPackage().getImplementationVersion() + "\nJava " + Runtime.version() + "\n"
                + System.getProperty("os.name") + " " + System.getProperty("os.version") + " "
                + System.getProperty("os.arch");
    }

    Path path(String name) {
        try {
            return folder.resolve(name).normalize();
        } catch (InvalidPathException e) {
            throw new Problem("FILE_ACCESS", "This is no file's name here.", "Type the name again, in a UTF-8 locale.")
                    .stop(e);
        }
    }

    void enter(String name) {
        if (!Files.isDirectory(path(name))) {
            throw new Problem("FILE_ACCESS", path(name) + " is no folder.", "Name one that exists.").stop();
        }
        folder = path(name);
    }

    void useEditor(String program) {
        editor = program;
    }

    /** The editor may have options of its own, and the file's name is never read by the shell. */
    void edit(Path file) {
        execute("The editor", "sh", "-c", editor + " \"$1\"", "sh", file.toString());
    }

    void run(String command) {
        execute("The command", "sh", "-c", command);
    }

    private void execute(String what, String... words) {
        ProcessBuilder builder = new ProcessBuilder(words).directory(folder.toFile());
        try {
            // A script's standard input holds its further commands, which the program must not take.
            Process process = (interactive ? builder.inheritIO() : builder.redirectErrorStream(true)).start();
            process.getOutputStream().close();
            process.getInputStream().transferTo(out);
            int status = process.onExit().join().exitValue();
            if (status != 0) {
                throw new Problem("SHELL_FAILED", what + " ended with status " + status + ".", "See its output above.")
                        .stop();
            }
        } catch (IOException e) {
            throw Problem.ofFile(folder, e).stop(e);
        }
    }

    @Override
    public String toString() {
        return "Current directory: " + folder + "\nEditor:            " + editor;
    }
}
