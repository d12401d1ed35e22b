package io.trailgate.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import io.trailgate.core.Findings;
import io.trailgate.core.OutageException;
import io.trailgate.core.Problem;
import io.trailgate.deployment.home.Group;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The endings that a test on real servers cannot wait for, or cannot cause. */
class SupervisorTest implements Observer {
    private final List<String> lines = new CopyOnWriteArrayList<>();

    @TempDir
    Path folder;

    @Test
    void givesUpOnAnOutageThatOutlastsItsPatience() {
        Problem away = new Problem("CANNOT_CONNECT", "It is away.", "Wait.");
        AtomicInteger attempts = new AtomicInteger();
        Supervisor supervisor = runToTheEnd(() -> {
            attempts.incrementAndGet();
            throw new OutageException(away, null);
        });
        assertThat(supervisor.failure().orElseThrow().problem()).isEqualTo(away);
        assertThat(attempts).hasValueGreaterThan(1);
        assertThat(lines).containsExactly("EXT1 is waiting, and will try again. It is away.");
    }

    @Test
    void traceOfAFaultGoesToTheReportAlone() {
        Supervisor supervisor = runToTheEnd(() -> {
            throw new IllegalStateException("unforeseen");
        });
        assertThat(supervisor.status().detail())
                .contains("INTERNAL_ERROR", "EXT1.rpt")
                .doesNotContain("\tat ");
        assertThat(folder.resolve("EXT1.rpt")).content().contains("unforeseen", "\tat ");
        assertThat(lines).isEmpty();
    }

    private Supervisor runToTheEnd(Runnable work) {
        Supervisor supervisor = new Supervisor(
                Group.create(Group.Kind.EXTRACT, "EXT1", "aa"), new Report(folder.resolve("EXT1.rpt"), this));
        supervisor.start(Duration.ofMillis(250), stop -> work.run());
        assertThat(supervisor.awaitEnd(Duration.ofSeconds(30))).isTrue();
        return supervisor;
    }

    @Override
    public void line(String text) {
        lines.add(text);
    }

    @Override
    public void checked(Findings findings) {}

    @Override
    public void progress(Status status) {}
}
