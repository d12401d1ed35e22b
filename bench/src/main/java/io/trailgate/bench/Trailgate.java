package io.trailgate.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The real {@code trailgate replicate}, each time as a new process. */
final class Trailgate {
    static final String JVM_OPTIONS = "TRAILGATE_OPTS";

    static final String PROGRAM = System.getProperty("trailgate.command", "./trailgate");

    private final Scope scope;
    private final Database source;
    private final Database copy;
    private final Path folder;
    private final Path log;

    Trailgate(Scope scope, Database source, Database copy) {
        this.scope = scope;
        this.source = source;
        this.copy = copy;
        folder = scope.folder();
        log = folder.resolve("log");
    }

    Database copy() {
        return copy;
    }

    /** The first call creates and loads the tables. The time is the whole process's, from before the JVM starts. */
    Usage catchUp(String... jvmOptions) {
        ProcessBuilder command = command("--until-caught-up");
        command.environment().merge(JVM_OPTIONS, String.join(" ", jvmOptions), (given, ours) -> given + " " + ours);
        long began = System.nanoTime();
        Process process = start(scope, command);
        try {
            Usage usage = Usage.watch(process, began);
            if (process.exitValue() != 0) {
                throw failure(process);
            }
            return usage;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    /** Catches up, follows the source during the work, and stops when that has arrived too. */
    void follow(Runnable work) {
        Process process = start(scope, command());
        Runnable alive = () -> {
            if (!process.isAlive()) {
                throw failure(process);
            }
        };
        copy.await(source.mark(), alive);
        work.run();
        copy.await(source.mark(), alive);
        process.destroy();
        process.onExit().join();
    }

    private ProcessBuilder command(String... options) {
        String home = folder.resolve("home").toString();
        ProcessBuilder command = new ProcessBuilder(PROGRAM, "replicate", source.url(), copy.url(), "--home", home);
        command.command().addAll(List.of(options));
        return command.redirectErrorStream(true).redirectOutput(log.toFile());
    }

    static Process start(Scope scope, ProcessBuilder command) {
        return scope.own(
                () -> {
                    try {
                        return command.start();
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                },
                process -> process.destroyForcibly().onExit().join());
    }

    private RuntimeException failure(Process process) {
        try {
            return new IllegalStateException(
                    "Trailgate ended with status " + process.exitValue() + ": " + Files.readString(log));
        } catch (IOException e) {
            return new UncheckedIOException(e);
        }
    }
}
