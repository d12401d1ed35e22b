package io.trailgate.bench;

import io.trailgate.embedded.EmbeddedPostgres;
import io.trailgate.embedded.PostgresPrograms;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** The {@code benchmark} command. */
@Command(
        name = "benchmark",
        description = "Times Trailgate beside PostgreSQL's own logical replication, checks both copies, and prints"
                + " Markdown. Run it on an idle machine.",
        sortOptions = false,
        footer = "%nExit status: 0 done, 1 a workload failed or a copy differs, 2 wrong usage.")
public final class Benchmark implements Callable<Integer> {
    @Option(names = "--scale", paramLabel = "F", description = "Multiplies the size of each workload. Default: 1.")
    private double scale = 1;

    @Option(
            names = "--postgres",
            paramLabel = "BIN_FOLDER",
            description = "The folder with initdb and pg_ctl. Default: the bundled PostgreSQL.")
    private @Nullable Path postgres;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    @Parameters(
            paramLabel = "WORKLOAD",
            completionCandidates = Names.class,
            description = "Any of ${COMPLETION-CANDIDATES}. Default: all.")
    private List<String> chosen = new ArrayList<>();

    private final Scope scope = new Scope();

    static final class Names implements Iterable<String> {
        static final List<String> ALL =
                Workloads.ALL.stream().map(Workload::name).distinct().toList();

        @Override
        public Iterator<String> iterator() {
            return ALL.iterator();
        }
    }

    public static void main(String[] arguments) {
        Locale.setDefault(Locale.ROOT);
        Benchmark benchmark = new Benchmark();
        Runtime.getRuntime().addShutdownHook(new Thread(benchmark.scope::close));
        System.exit(new CommandLine(benchmark)
                .setExecutionExceptionHandler((e, line, parsed) -> {
                    line.getErr().println(reason(e));
                    return 1;
                })
                .execute(arguments));
    }

    @Override
    public Integer call() {
        require(scale > 0 && scale <= 10, "--scale takes a number above 0, up to 10.");
        chosen.forEach(name -> require(Names.ALL.contains(name), "There is no workload '" + name + "'."));
        PostgresPrograms programs = postgres == null
                ? scope.own(() -> PostgresPrograms.unpackBundled(scope.folder()), unused -> {})
                : new PostgresPrograms(postgres.toAbsolutePath());
        System.out.println(Machine.describe() + ", PostgreSQL " + version(programs) + ". Scale " + scale + ".");
        String options = System.getenv(Trailgate.JVM_OPTIONS);
        if (options != null) {
            System.out.println(Trailgate.JVM_OPTIONS + "=" + options);
        }

        boolean passed = true;
        String columns = "";
        for (Workload workload : Workloads.ALL) {
            if (!scope.isClosed() && (chosen.isEmpty() || chosen.contains(workload.name()))) {
                if (!workload.columns().equals(columns)) {
                    columns = workload.columns();
                    System.out.println();
                    printRow(columns);
                    printRow("---" + columns.replaceAll("[^|]", "").replace("|", " | ---:"));
                }
                passed &= run(workload, programs);
            }
        }
        return passed ? 0 : 1;
    }

    private boolean run(Workload workload, PostgresPrograms programs) {
        try (Scope own = scope.own(Scope::new, Scope::close)) {
            workload.run(new Lab(own, programs), scale, Benchmark::printRow);
            return true;
        } catch (RuntimeException e) {
            if (!scope.isClosed()) {
                printRow(workload.name() + " | FAILED: "
                        + reason(e).replaceAll("[\\s|]+", " ").strip());
            }
            return false;
        }
    }

    private String version(PostgresPrograms programs) {
        try (Scope own = scope.own(Scope::new, Scope::close);
                Database database = new Database(
                        own.own(() -> new EmbeddedPostgres(programs), EmbeddedPostgres::close), "postgres")) {
            return database.value("SHOW server_version");
        }
    }

    private static void require(boolean condition, String message) {
        if (!condition) {
            throw new ParameterException(new CommandLine(new Benchmark()), message);
        }
    }

    private static String reason(Exception e) {
        return e.getMessage() == null ? e.toString() : e.getMessage();
    }

    private static void printRow(String cells) {
        System.out.println("| " + cells + " |");
    }
}
