package io.trailgate.cli;

import io.trailgate.core.DatabaseUrl;
import io.trailgate.core.Folders;
import io.trailgate.core.connector.Connector;
import io.trailgate.deployment.Deployment;
import io.trailgate.deployment.home.Databases;
import io.trailgate.deployment.home.Home;
import io.trailgate.deployment.pipeline.StatusBoard;
import io.trailgate.deployment.work.RunOptions;
import io.trailgate.deployment.work.Site;
import io.trailgate.engine.Throttle;
import io.trailgate.server.Listening;
import io.trailgate.server.Server;
import io.trailgate.server.access.Users;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "serve",
        description = {
            "Runs a deployment, for the Admin Client and the REST API, until Ctrl-C.",
            "The first start creates the user admin, with the password in TRAILGATE_ADMIN_PASSWORD or else a random one."
        })
final class ServeCommand implements Callable<Integer> {
    private static final int JOBS = 4;
    private static final Duration LOCK_PATIENCE = Duration.ofSeconds(2);

    private final Context context;

    @Mixin
    private HomeOption homeOption = new HomeOption();

    @Mixin
    private ListenOptions listen = new ListenOptions();

    @Option(
            names = "--engine",
            paramLabel = "ENGINE",
            description = "The database of user ids such as user@host:port/db. Default: postgresql")
    private String engine = "postgresql";

    @Option(names = "--reset-admin", description = "Give the user admin a new password, as at the first start.")
    private boolean resetAdmin;

    ServeCommand(Context context) {
        this.context = context;
    }

    @Override
    @SuppressWarnings("try") // the lock and the server are only held
    public Integer call() {
        Listening listening = listen.listening();
        WrongUsage.parsing("--engine", () -> Connector.serving(DatabaseUrl.parse(engine + "://localhost")));
        Map<String, String> environment = context.databases().environment();
        Consumer<String> console = context.err()::println;
        Home home = homeOption.home();
        home.create();
        try (Home.Lock lock = home.lock(LOCK_PATIENCE).orElseThrow(home::inUse)) {
            Folders.delete(home.stopRequest());
            if (resetAdmin) {
                Server.resetAdmin(new Users(home), environment, console);
            }
            Site site = new Site(
                    home,
                    new Databases(environment, engine),
                    RunOptions.of(false, JOBS, Throttle.Rate.UNLIMITED),
                    console);
            try (Deployment deployment = new Deployment(site);
                    Server server = new Server(deployment, listening, environment, console)) {
                deployment.resume();
                StatusBoard board = new StatusBoard(deployment);
                boolean stopped = false;
                while (!stopped && board.keepUp()) {
                    stopped = context.stop().await(Duration.ofMillis(100));
                }
            }
        }
        context.out().println("Stopped. The groups that were running run again at the next start.");
        return Main.DONE;
    }
}
