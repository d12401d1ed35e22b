package io.trailgate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trailgate.core.StopSignal;
import io.trailgate.deployment.home.Databases;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Map;
import java.util.function.Function;
import picocli.CommandLine;

/** Runs one command that needs no database. */
final class Direct {
    private Direct() {}

    static Outcome run(Function<Context, Object> command, String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Context context = new Context(
                new PrintStream(out, true, UTF_8),
                new PrintStream(err, true, UTF_8),
                false,
                new Databases(Map.of()),
                new StopSignal());
        int status = new CommandLine(command.apply(context))
                .setExecutionExceptionHandler((e, line, parsed) -> {
                    context.err().println(e.getMessage());
                    return e instanceof WrongUsage ? Main.USAGE : Main.FAILED;
                })
                .execute(arguments);
        return new Outcome(status, out.toString(UTF_8), err.toString(UTF_8));
    }
}
