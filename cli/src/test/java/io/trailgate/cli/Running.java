package io.trailgate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.trailgate.core.Background;
import io.trailgate.core.StopSignal;
import io.trailgate.deployment.home.Databases;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.awaitility.core.ThrowingRunnable;

/** A command under way: in this JVM, which is quick, or in a process of its own, which has signals and file locks. */
final class Running implements AutoCloseable {
    static final Duration PATIENCE = Duration.ofSeconds(40);

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();
    private final CompletableFuture<Integer> status = new CompletableFuture<>();
    private final StopSignal stop = new StopSignal();
    private ProcessHandle process;

    private Running() {}

    static Running here(Map<String, String> environment, String... arguments) {
        Running running = new Running();
        Context context = new Context(
                new PrintStream(running.out, true, UTF_8),
                new PrintStream(running.err, true, UTF_8),
                false,
                new Databases(environment),
                running.stop);
        Background.detach("command", () -> running.status.complete(Main.run(context, arguments)));
        return running;
    }

    static Running child(Class<?> main, Map<String, String> environment, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().keySet().removeIf(name -> name.startsWith("PG") || name.startsWith("TRAILGATE"));
        builder.environment().putAll(environment);
        Process process = builder.start();
        Running running = new Running();
        running.process = process.toHandle();
        Background out = drain(process.getInputStream(), running.out);
        Background err = drain(process.getErrorStream(), running.err);
        Background.detach("child", () -> {
            out.join();
            err.join();
            running.status.complete(process.onExit().join().exitValue());
        });
        return running;
    }

    private static Background drain(InputStream from, ByteArrayOutputStream to) {
        return new Background("output", () -> {
            try (from) {
                from.transferTo(to);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    /** Waits until the assertions hold, and fails at once if the command ends first. */
    Running until(ThrowingRunnable assertions) {
        await().atMost(PATIENCE)
                .pollInterval(Duration.ofMillis(50))
                .failFast(() -> assertThat(status).as(this::text).isNotDone())
                .untilAsserted(assertions);
        return this;
    }

    Running untilShown(String part) {
        return until(() -> assertThat(text()).contains(part));
    }

    Outcome end() {
        assertThat(status).as(this::text).succeedsWithin(PATIENCE);
        return new Outcome(status.join(), out.toString(UTF_8), err.toString(UTF_8));
    }

    /** As by SIGTERM, which a JVM handles just like Ctrl-C. */
    Outcome interrupt() {
        stop.raise();
        if (process != null) {
            process.destroy();
        }
        return end();
    }

    void kill() {
        process.destroyForcibly();
        end();
    }

    String text() {
        return out.toString(UTF_8) + err.toString(UTF_8);
    }

    @Override
    public void close() {
        stop.raise();
        if (process != null) {
            process.destroyForcibly();
        }
        status.copy().completeOnTimeout(-1, 15, TimeUnit.SECONDS).join();
    }
}
