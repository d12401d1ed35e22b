package io.trailgate.cli;

import io.trailgate.deployment.pipeline.Removal;
import java.io.Console;
import java.util.Objects;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "remove", description = "Ends a replication, and undoes its set-up on both databases.")
final class RemoveCommand implements Callable<Integer> {
    private final Context context;

    @Mixin
    private HomeOption home = new HomeOption();

    @Option(names = "--yes", description = "Do not ask first.")
    private boolean agreed;

    @Option(names = "--force", description = "Empty the home even if a database cannot be cleaned.")
    private boolean force;

    RemoveCommand(Context context) {
        this.context = context;
    }

    @Override
    public Integer call() {
        String what = Removal.describe(home.home());
        if (!agreed) {
            Console console = context.console().orElseThrow(() -> new WrongUsage(what + "\nAdd --yes to go ahead."));
            String answer = Objects.toString(console.readLine("%s%nRemove it? [y/N] ", what), "");
            if (!answer.strip().matches("(?i)y|yes")) {
                context.err().println("Nothing was changed.");
                return Main.FAILED;
            }
        }
        Removal.run(home.home(), context.databases(), force, context.out()::println, context.stop());
        return Main.DONE;
    }
}
