package io.trailgate.cli.admin;

import java.io.Console;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** The three ways to give commands. Each tells whether the run counts as a success. */
public final class AdminClient {
    private final PrintStream out;
    private final Map<String, String> environment;
    private final Optional<Console> console;

    public AdminClient(PrintStream out, Map<String, String> environment, Optional<Console> console) {
        this.out = out;
        this.environment = environment;
        this.console = console;
    }

    public boolean run(Path script) {
        Shell shell = scripted();
        shell.attempt(() -> shell.run(script));
        return shell.allWorked();
    }

    public boolean run(InputStream script) {
        Shell shell = scripted();
        shell.attempt(() -> shell.run(script, Path.of("standard input")));
        return shell.allWorked();
    }

    /** Someone who types has seen each failure, so only the terminal's own counts. */
    public boolean converse() {
        Shell failures = scripted();
        failures.attempt(() -> Prompt.converse(out, environment));
        return failures.allWorked();
    }

    private Shell scripted() {
        return new Shell(out, environment, new Person.BehindScript(console));
    }
}
