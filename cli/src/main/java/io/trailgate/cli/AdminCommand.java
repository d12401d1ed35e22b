package io.trailgate.cli;

import io.trailgate.cli.admin.AdminClient;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "admin", description = "The Admin Client: interactive, or a script from a file or standard input.")
final class AdminCommand implements Callable<Integer> {
    private final Context context;

    @Parameters(arity = "0..1", paramLabel = "SCRIPT", description = "A file with one command a line.")
    private @Nullable Path script;

    AdminCommand(Context context) {
        this.context = context;
    }

    @Override
    public Integer call() {
        // A read of the input or of an answer cannot be interrupted, so Ctrl-C leaves the client's thread behind.
        CompletableFuture<Boolean> worked = CompletableFuture.supplyAsync(this::work, task -> {
            Thread client = new Thread(task, "admin");
            client.setDaemon(true);
            client.start();
        });
        context.stop().onRaise(() -> worked.complete(false));
        return worked.join() ? Main.DONE : Main.FAILED;
    }

    private boolean work() {
        AdminClient client = new AdminClient(context.out(), System.getenv(), context.console());
        if (script != null) {
            return client.run(script);
        }
        return context.console().isPresent() ? client.converse() : client.run(System.in);
    }
}
