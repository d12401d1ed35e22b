package io.trailgate.deployment;

import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** A group's report file. Each line is shown to the user as well. */
final class Report {
    private static final long LARGEST = 10 << 20;

    private final Path file;
    private final Observer observer;

    Report(Path file, Observer observer) {
        this.file = file;
        this.observer = observer;
    }

    void tell(String text) {
        observer.line(text);
        record(text);
    }

    synchronized void record(String text) {
        try {
            if (file.toFile().length() > LARGEST) {
                Files.move(file, file.resolveSibling(file.getFileName() + ".old"), StandardCopyOption.REPLACE_EXISTING);
            }
            String line = Instant.now().truncatedTo(ChronoUnit.SECONDS) + "  " + text + "\n";
            Files.writeString(file, line, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        } catch (IOException e) {
            observer.line(Problem.ofFile(file, e).what());
        }
    }

    /** Keeps the stack trace of a fault in Trailgate itself, and returns what the user is told. */
    ProblemException fault(Throwable cause) {
        StringWriter trace = new StringWriter();
        cause.printStackTrace(new PrintWriter(trace));
        record(trace.toString());
        return Problem.ofFault(cause, "the trace in " + file).stop(cause);
    }
}
