package io.trailgate.cli.groups;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.trailgate.cli.Bank;
import io.trailgate.core.settings.Alias;
import io.trailgate.deployment.Deployment;
import io.trailgate.deployment.GroupInfo;
import io.trailgate.deployment.home.Begin;
import io.trailgate.deployment.home.Binding;
import io.trailgate.deployment.home.Credential;
import io.trailgate.deployment.home.Databases;
import io.trailgate.deployment.home.Group;
import io.trailgate.deployment.home.Home;
import io.trailgate.deployment.work.RunOptions;
import io.trailgate.deployment.work.Site;
import io.trailgate.deployment.work.State;
import io.trailgate.engine.Throttle;
import io.trailgate.testkit.Servers;
import io.trailgate.testkit.TestDatabase;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** What the tests of groups share: a deployment in this JVM, the bank on its source, and the bank's empty tables on its target. */
abstract class Deployed {
    static final Alias SOURCE = Alias.of("src");
    static final Alias TARGET = Alias.of("tgt");
    static final String MAP_ALL = "MAP app.*, TARGET app.*;";

    @TempDir
    Path folder;

    TestDatabase source;
    TestDatabase target;
    Deployment deployment;

    @BeforeEach
    void deploy() {
        source = TestDatabase.create(Servers.source(), Bank.SCHEMA);
        target = TestDatabase.create(Servers.target(), Bank.SCHEMA, "TRUNCATE app.account, app.ledger, app.transfer");
        open();
        deployment.home().credentials().put(SOURCE, new Credential(source.url(), ""));
        deployment.home().credentials().put(TARGET, new Credential(target.url(), ""));
    }

    private void open() {
        Home home = new Home(folder);
        home.create();
        deployment = new Deployment(
                new Site(home, new Databases(Map.of()), RunOptions.of(false, 2, Throttle.Rate.UNLIMITED), line -> {}));
        deployment.resume();
    }

    void restart() {
        deployment.close();
        open();
    }

    @AfterEach
    void undeploy() {
        deployment.close();
        await().ignoreExceptions()
                .pollDelay(Duration.ZERO)
                .until(() -> source.rows(
                                "SELECT pg_drop_replication_slot(slot_name) FROM pg_replication_slots WHERE database = current_database()")
                        .isEmpty());
    }

    void extractFile(String name, String... lines) {
        deployment
                .home()
                .parameters()
                .write(name + ".prm", "EXTRACT " + name + "\nUSERIDALIAS src\n" + String.join("\n", lines));
    }

    void replicatFile(String name, String... lines) {
        deployment
                .home()
                .parameters()
                .write(name + ".prm", "REPLICAT " + name + "\nUSERIDALIAS tgt\n" + String.join("\n", lines));
    }

    /** Registered, and not started. It writes trail aa. */
    Group extract(String... tables) {
        extractFile("EXT", "EXTTRAIL aa", String.join("\n", tables));
        Group extract = deployment.extracts().addCapture("ext", new Begin.Now());
        deployment.extracts().register("ext", SOURCE);
        bind(extract, "aa");
        return extract;
    }

    void bind(Group extract, String trail) {
        deployment.extracts().bind(extract, new Binding(trail, false, 1));
    }

    Group replicat(String name, String trail, String... lines) {
        replicatFile(name, lines);
        return deployment.replicats().add(name, trail, null, null);
    }

    /** Runs a load Extract into trail ld, to its end. */
    Group readTables(String... tables) {
        extractFile("LOAD", "EXTFILE ld, MEGABYTES 1, PURGE", String.join("\n", tables));
        Group load = deployment
                .home()
                .groups()
                .namesake(Group.Kind.LOAD, "LOAD")
                .orElseGet(() -> deployment.extracts().addLoad("load"));
        start(load);
        until(() -> assertThat(info(load).state()).as(info(load).detail()).isEqualTo(State.STOPPED));
        return load;
    }

    /** Loads the tables, and deletes the Replicat that did it. */
    void load(String... tables) {
        readTables(tables);
        Group replicat = start(replicat("RLOAD", "ld", MAP_ALL));
        drain(replicat);
        delete(replicat);
    }

    Group start(Group group) {
        deployment.groups().start(group);
        return group;
    }

    void stop(Group group) {
        deployment.groups().stop(group);
    }

    void delete(Group group) {
        stop(group);
        deployment.groups().delete(group, false);
    }

    GroupInfo info(Group group) {
        return deployment.groups().info(group);
    }

    /** Waits until each group in turn has processed all that is upstream of it. */
    void drain(Group... groups) {
        for (Group group : groups) {
            await().pollDelay(Duration.ZERO)
                    .atMost(Duration.ofSeconds(30))
                    .failFast(() -> assertThat(info(group).state().isUp())
                            .as(info(group).detail())
                            .isTrue())
                    .until(() -> deployment.requests().atEnd(group));
        }
    }

    void assertAbends(Group group, String code) {
        until(() -> assertThat(info(group).state()).isEqualTo(State.ABENDED));
        assertThat(info(group).detail()).startsWith(code + ":");
    }

    void assertCannotStart(Group group, String code) {
        assertThatThrownBy(() -> start(group)).hasMessageStartingWith(code + ":");
    }

    void assertCopied() {
        assertThat(target.digest("app")).isEqualTo(source.digest("app"));
    }

    String report(Group group) {
        return String.join("\n", deployment.home().report(group).lines(0));
    }

    static void until(ThrowingRunnable assertions) {
        await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(20))
                .atMost(Duration.ofSeconds(30))
                .untilAsserted(assertions);
    }
}
