package io.trailgate.deployment.work;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trailgate.core.OutageException;
import io.trailgate.core.Problem;
import io.trailgate.core.StopSignal;
import io.trailgate.deployment.home.Databases;
import io.trailgate.deployment.home.Group;
import io.trailgate.deployment.home.Home;
import io.trailgate.engine.Throttle;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The endings that a test on real servers cannot wait for, or cannot cause. */
class SupervisorTest {
    private final List<String> lines = new CopyOnWriteArrayList<>();

    @TempDir
    Path folder;

    @Test
    void givesUpOnAnOutageThatOutlastsItsPatience() {
        OutageException away = new OutageException(new Problem("CANNOT_CONNECT", "It is away.", "Wait."), null);
        AtomicInteger attempts = new AtomicInteger();
        Runnable work = () -> {
            attempts.incrementAndGet();
            throw away;
        };

        assertThatThrownBy(() -> new Attempts("EXT1", lines::add, Duration.ofMillis(250)).run(work, new StopSignal()))
                .isSameAs(away);
        assertThat(attempts).hasValueGreaterThan(1);
        assertThat(lines).containsExactly("EXT1 is waiting, and will try again. It is away.");
    }

    @Test
    void traceOfAFaultGoesToTheReportAlone() {
        Home home = new Home(folder);
        home.create();
        Site site =
                new Site(home, new Databases(Map.of()), RunOptions.of(false, 1, Throttle.Rate.UNLIMITED), lines::add);
        Supervisor supervisor = new Supervisor(site, Group.create(Group.Kind.EXTRACT, "EXT1"), run -> {
            throw new IllegalStateException("unforeseen");
        });
        supervisor.start(() -> {});

        assertThat(supervisor.awaitEnd(Duration.ofSeconds(30))).isTrue();
        assertThat(supervisor.detail()).contains("INTERNAL_ERROR", "EXT1.rpt").doesNotContain("\tat ");
        assertThat(folder.resolve("reports/EXT1.rpt")).content().contains("unforeseen", "\tat ");
        assertThat(lines).isEmpty();
    }
}
