package io.trailgate.cli;

import io.trailgate.core.connector.Target;
import io.trailgate.deployment.pipeline.Replication;
import io.trailgate.deployment.pipeline.Request;
import io.trailgate.deployment.work.RunOptions;
import io.trailgate.engine.Throttle;
import io.trailgate.server.Listening;
import io.trailgate.server.Server;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "replicate",
        description = {
            "Copies a database, and keeps the copy up to date.",
            "Checks both sides, prepares the source, creates missing tables, loads them, then follows the source until"
                    + " Ctrl-C. Run again with the same home, it resumes."
        })
final class ReplicateCommand implements Callable<Integer> {
    private static final Pattern RATE =
            Pattern.compile("([1-9]\\d{0,8})\\s*(?:([KMG])i?B|rows)?(?:/s)?", Pattern.CASE_INSENSITIVE);

    private final Context context;

    @Mixin
    private PairOptions pair = new PairOptions();

    @Mixin
    private HomeOption home = new HomeOption();

    @Option(
            names = "--until-caught-up",
            description = "Exit once the target holds all that was committed at the start.")
    private boolean untilCaughtUp;

    @Option(names = "--dry-run", description = "Check, and show what would be changed.")
    private boolean dryRun;

    @Option(names = "--overwrite", description = "At the first run, delete the rows that the target's tables hold.")
    private boolean overwrite;

    @Option(names = "--no-load", description = "At the first run, take the target's tables as equal to the source's.")
    private boolean noLoad;

    @Option(
            names = "--max-rate",
            paramLabel = "RATE",
            description = "The most to load or apply per second: rows (50000) or bytes (20MB).")
    private String maxRate = "";

    @Mixin
    private ListenOptions listen = new ListenOptions();

    ReplicateCommand(Context context) {
        this.context = context;
    }

    @Override
    public Integer call() {
        RunOptions options = RunOptions.of(untilCaughtUp, pair.jobs(), rate());
        Target.Filling filling = filling();
        Optional<Listening> listening = listen.areGiven() ? Optional.of(listen.listening()) : Optional.empty();
        try (ProgressDisplay display = new ProgressDisplay(context, dryRun, Duration.ofSeconds(10));
                Replication replication = new Replication(home.home(), context.databases(), display)) {
            Replication.Service service =
                    listening.map(where -> serving(where, display)).orElse(Replication.Service.NONE);
            boolean caughtUp = pair.withLogins(context, (source, target) -> {
                replication.prepare(
                        new Request(source, target, pair.tables(), pair.excluded(), pair.renames(), filling, dryRun),
                        context.stop());
                return !dryRun && replication.run(options, service, context.stop());
            });
            display.clear();
            if (dryRun) {
                context.out().println("Nothing was changed.");
                return Main.DONE;
            }
            context.out().println((caughtUp ? "Caught up" : "Stopped") + display.summary());
            context.err().println("The source keeps its log until you run this command again, or 'trailgate remove'.");
            return caughtUp || !untilCaughtUp ? Main.DONE : Main.FAILED;
        }
    }

    private Replication.Service serving(Listening listening, ProgressDisplay display) {
        return deployment ->
                new Server(deployment, listening, context.databases().environment(), display::line)::close;
    }

    private Target.Filling filling() {
        if (overwrite && noLoad) {
            throw new WrongUsage(
                    "--overwrite empties the target's tables, and --no-load keeps their rows. Choose one.");
        }
        return overwrite ? Target.Filling.OVERWRITE : noLoad ? Target.Filling.ADOPT : Target.Filling.LOAD;
    }

    private Throttle.Rate rate() {
        if (maxRate.isEmpty()) {
            return Throttle.Rate.UNLIMITED;
        }
        Matcher rate = RATE.matcher(maxRate.strip());
        if (!rate.matches()) {
            throw new WrongUsage("--max-rate takes rows per second, such as 50000, or bytes, such as 500KB or 20MB.");
        }
        long number = Long.parseLong(rate.group(1));
        String unit = rate.group(2);
        return unit == null
                ? new Throttle.Rate(number, 0)
                : new Throttle.Rate(0, number << (10 * ("KMG".indexOf(unit.toUpperCase(Locale.ROOT)) + 1)));
    }
}
