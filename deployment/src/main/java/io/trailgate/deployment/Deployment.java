package io.trailgate.deployment;

import io.trailgate.core.Background;
import io.trailgate.core.ProblemException;
import io.trailgate.core.StopSignal;
import io.trailgate.core.connector.Upkeep;
import io.trailgate.core.settings.Alias;
import io.trailgate.deployment.home.Home;
import io.trailgate.deployment.home.Message;
import io.trailgate.deployment.work.Chore;
import io.trailgate.deployment.work.Site;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;

/**
 * One home's groups at work in this JVM, and the way to every operation on them. Operations may come from any thread.
 * They refuse with a {@link ProblemException}, and answer with the messages that the user is shown.
 */
public final class Deployment implements AutoCloseable {
    private final Site site;
    private final Instant started = Instant.now();
    private final StopSignal closing = new StopSignal();
    private final Runs runs;
    private final Groups groups;
    private final Trails trails;
    private final Tasks tasks;
    private final Background housekeeping;

    /** The caller holds the home's lock until this is closed. No group runs until it is started, or {@link #resume}d. */
    public Deployment(Site site) {
        this.site = site;
        runs = new Runs(site);
        groups = new Groups(site, runs, closing);
        trails = new Trails(site, runs);
        tasks = new Tasks(site, trails);
        housekeeping = new Background("housekeeping", this::keepHouse);
    }

    /** Starts the groups that were running when the deployment last ended, and those that start automatically. */
    public void resume() {
        runs.resume();
    }

    private void keepHouse() {
        Chore bookmarks = new Chore(Duration.ofSeconds(10));
        Chore purge = new Chore(Duration.ofSeconds(10));
        while (!closing.await(Duration.ofSeconds(1))) {
            runs.tick();
            bookmarks.ifDue(runs::storeBookmarks);
            purge.ifDue(() -> site.despiteFailure(tasks::runDue));
        }
    }

    /** The name of its home folder, as far as that suits a URL. */
    public String name() {
        Path folder = home().folder().toAbsolutePath().normalize().getFileName();
        return Objects.toString(folder, "trailgate").replaceAll("[^\\w.-]", "_");
    }

    public Instant started() {
        return started;
    }

    /** Credentials, parameter files, profiles, master keys, reports and the message log are used directly. */
    public Home home() {
        return site.home();
    }

    public Groups groups() {
        return groups;
    }

    public Extracts extracts() {
        return new Extracts(site, runs, trails, closing);
    }

    public Replicats replicats() {
        return new Replicats(site, runs, trails, closing);
    }

    public Paths paths() {
        return new Paths(site, runs, trails);
    }

    public Requests requests() {
        return new Requests(site, runs, closing);
    }

    public Trails trails() {
        return trails;
    }

    public Tasks tasks() {
        return tasks;
    }

    /** {@code DBLOGIN}: a new connection, which the caller closes. */
    public Upkeep login(Alias alias) {
        return site.databases().withoutEnvironment().upkeep(site.url(alias), closing);
    }

    /** Writes into the message log. */
    public Message announce(Message message) {
        return site.announce(message);
    }

    /** Stops all groups. Those that were running run again when the deployment is next resumed. */
    @Override
    public void close() {
        closing.raise();
        housekeeping.awaitEnd(Duration.ofSeconds(5));
        runs.close();
    }
}
