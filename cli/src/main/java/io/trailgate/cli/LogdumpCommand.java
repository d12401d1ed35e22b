package io.trailgate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trailgate.cli.logdump.Dump;
import io.trailgate.cli.logdump.Filter;
import io.trailgate.cli.logdump.Shell;
import io.trailgate.cli.logdump.TrailFile;
import io.trailgate.core.Csn;
import io.trailgate.deployment.home.Home;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "logdump",
        description = "Lists, filters or counts the records of a trail, or takes Logdump's commands.")
final class LogdumpCommand implements Callable<Integer> {
    private final Context context;
    private final InputStream commands;

    @Parameters(
            arity = "0..1",
            paramLabel = "TRAIL",
            description = "A trail file, or a trail's path without the number. Without it, commands are read.")
    private @Nullable Path trail;

    @Option(names = "--tables", paramLabel = "NAMES", description = "Only these tables, such as 'app.*,hr.staff'.")
    private @Nullable String tables;

    @Option(
            names = "--operations",
            paramLabel = "NAMES",
            description = "Only these of insert, update, delete and truncate.")
    private @Nullable String operations;

    @Option(names = "--from", paramLabel = "CSN", description = "Only commits at or after this CSN.")
    private @Nullable String from;

    @Option(names = "--to", paramLabel = "CSN", description = "Only commits at or before this CSN.")
    private @Nullable String to;

    @Option(names = "--text", paramLabel = "TEXT", description = "Only records with a value that contains this text.")
    private @Nullable String text;

    @Option(names = "--count", description = "Count by table and operation.")
    private boolean count;

    @Option(names = "--json", description = "Print JSON Lines.")
    private boolean asJson;

    @Option(
            names = {"-i", "--interactive"},
            description = "Open the trail, and read Logdump's commands from standard input.")
    private boolean interactive;

    @Option(
            names = "--home",
            paramLabel = "DIR",
            description = "The home whose keys open the trail. Default: the one it lies in.")
    private @Nullable Path folder;

    LogdumpCommand(Context context) {
        this(context, System.in);
    }

    LogdumpCommand(Context context, InputStream commands) {
        this.context = context;
        this.commands = commands;
    }

    @Override
    public Integer call() throws IOException {
        Home home = folder == null ? null : new Home(folder);
        List<Filter> filters = filters();
        if (trail == null || interactive) {
            if (count || asJson || !filters.isEmpty()) {
                throw new WrongUsage("Filters, --count and --json need a TRAIL, and do not go with --interactive.");
            }
            return converse(home);
        }
        Filter filter = filters.stream().reduce(Filter::and).orElse(Filter.ALL);
        Dump dump = new Dump(TrailFile.find(trail, home), filter, context.out(), context.err(), context.stop());
        if (count) {
            dump.count(trail.toString(), asJson);
        } else if (asJson) {
            dump.listAsJson();
        } else {
            dump.list();
        }
        return Main.DONE;
    }

    /** The cheap ones come first. */
    private List<Filter> filters() {
        List<Filter> filters = new ArrayList<>();
        if (from != null || to != null) {
            filters.add(Filter.csns(csn("--from", from, 0), csn("--to", to, -1)));
        }
        String kinds = operations;
        if (kinds != null) {
            filters.add(WrongUsage.parsing("--operations", () -> Filter.operations(kinds)));
        }
        String names = tables;
        if (names != null) {
            filters.add(WrongUsage.parsing("--tables", () -> Filter.tables("--tables", names)));
        }
        if (text != null) {
            filters.add(Filter.text(text));
        }
        return filters;
    }

    private static Csn csn(String option, @Nullable String given, long otherwise) {
        return given == null ? new Csn(otherwise) : WrongUsage.parsing(option, () -> Csn.ofUser(given));
    }

    private int converse(@Nullable Home home) throws IOException {
        try (Shell shell = new Shell(context.out(), context.err(), home, context.stop())) {
            if (trail != null) {
                shell.open(trail);
            }
            boolean person = context.console().isPresent();
            return shell.run(new BufferedReader(new InputStreamReader(commands, UTF_8)), person) || person
                    ? Main.DONE
                    : Main.FAILED;
        }
    }
}
