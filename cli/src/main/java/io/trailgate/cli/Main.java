package io.trailgate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import io.trailgate.core.StopSignal;
import io.trailgate.deployment.home.Databases;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The {@code trailgate} command. */
@Command(
        name = "trailgate",
        description = "Replicates a database: exactly once, whole transactions, never a silent gap.",
        scope = CommandLine.ScopeType.INHERIT,
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        sortOptions = false,
        usageHelpWidth = 100,
        footer = "%nExit status: 0 done, 1 failed or found differences, 2 wrong usage.")
public final class Main {
    static final int DONE = 0;
    static final int FAILED = 1;
    static final int USAGE = 2;

    private static final Duration TIME_TO_STOP = Duration.ofSeconds(30);
    private static final Pattern SECRET = Pattern.compile("(?i)(://[^:/@\\s]*:)\\S*(?=@)|(password=)[^&\\s']*");

    private static final List<String> COMMANDS =
            List.of("demo", "replicate", "status", "verify", "remove", "serve", "admin", "check", "logdump");

    private Main() {}

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"Trailgate " + Main.class.getPackage().getImplementationVersion()};
        }
    }

    public static void main(String[] arguments) {
        StopSignal stop = new StopSignal();
        CompletableFuture<Integer> status = new CompletableFuture<>();
        // On Ctrl-C the work is asked to stop, and the process ends with the status that the work gives.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            if (!status.isDone()) {
                stop.raise();
                Runtime.getRuntime()
                        .halt(status.completeOnTimeout(FAILED, TIME_TO_STOP.toSeconds(), TimeUnit.SECONDS)
                                .join());
            }
        }));
        Context context = new Context(
                new PrintStream(System.out, true, UTF_8),
                new PrintStream(System.err, true, UTF_8),
                Boolean.getBoolean("trailgate.terminal"),
                new Databases(System.getenv()),
                stop);
        status.complete(run(context, arguments));
        System.exit(status.join());
    }

    static int run(Context context, String... arguments) {
        CommandLine command = new CommandLine(new Main());
        // Building a subcommand takes time, which a script's every call would pay.
        List<String> names = arguments.length > 0 && COMMANDS.contains(arguments[0]) ? List.of(arguments[0]) : COMMANDS;
        names.forEach(name -> command.addSubcommand(subcommand(name, context)));
        command.setExpandAtFiles(false)
                .setOut(new PrintWriter(context.out(), true, UTF_8))
                .setErr(new PrintWriter(context.err(), true, UTF_8))
                .setParameterExceptionHandler((e, given) -> wrongUsage(context, e))
                .setExecutionExceptionHandler((e, line, parsed) -> failed(context, e));
        if (arguments.length == 0) {
            command.usage(context.err());
            return USAGE;
        }
        try {
            return command.execute(arguments);
        } catch (OutOfMemoryError e) {
            return failed(context, e);
        }
    }

    private static Object subcommand(String name, Context context) {
        return switch (name) {
            case "demo" -> new DemoCommand(context);
            case "replicate" -> new ReplicateCommand(context);
            case "status" -> new StatusCommand(context);
            case "verify" -> new VerifyCommand(context);
            case "remove" -> new RemoveCommand(context);
            case "serve" -> new ServeCommand(context);
            case "admin" -> new AdminCommand(context);
            case "check" -> new CheckCommand(context);
            case "logdump" -> new LogdumpCommand(context);
            default -> throw new IllegalArgumentException(name);
        };
    }

    private static int wrongUsage(Context context, CommandLine.ParameterException e) {
        // The message may quote an argument.
        context.err().println(SECRET.matcher(String.valueOf(e.getMessage())).replaceAll("$1$2***"));
        CommandLine.UnmatchedArgumentException.printSuggestions(e, context.err());
        context.err().println("See '" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
        return USAGE;
    }

    private static int failed(Context context, Throwable e) {
        if (e instanceof WrongUsage) {
            context.err().println(e.getMessage());
            return USAGE;
        }
        if (context.stop().isRaised()) {
            context.err().println("Interrupted.");
        } else if (e instanceof ProblemException known) {
            known.problems().forEach(problem -> context.err().println("\n" + problem));
        } else {
            StackTraceElement[] trace = e.getStackTrace();
            context.err().println(Problem.ofFault(e, "the place: " + (trace.length == 0 ? "unknown" : trace[0])));
        }
        return FAILED;
    }
}
