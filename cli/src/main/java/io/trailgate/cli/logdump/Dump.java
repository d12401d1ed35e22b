package io.trailgate.cli.logdump;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trailgate.core.Problem;
import io.trailgate.core.StopSignal;
import io.trailgate.trail.FileScan;
import io.trailgate.trail.TrailHeader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.Writer;
import java.util.List;
import java.util.concurrent.CancellationException;

/** Lists or counts the records of some files in one go. */
public final class Dump {
    private static final int RECORDS_PER_LOOK = 4096;

    private final List<TrailFile> files;
    private final Filter filter;
    private final PrintStream out;
    private final PrintStream err;
    private final StopSignal stop;
    private final Writer buffer;

    private interface Visitor {
        void visit(Cursor record) throws IOException;
    }

    public Dump(List<TrailFile> files, Filter filter, PrintStream out, PrintStream err, StopSignal stop) {
        this.files = files;
        this.filter = filter;
        this.out = out;
        this.err = err;
        this.stop = stop;
        buffer = new BufferedWriter(new OutputStreamWriter(out, UTF_8), 1 << 16);
    }

    public void list() throws IOException {
        Layout layout = new Layout();
        StringBuilder line = new StringBuilder();
        try {
            each(record -> {
                line.setLength(0);
                layout.line(record, line);
                buffer.append(line);
            });
        } finally {
            buffer.flush();
        }
    }

    public void listAsJson() throws IOException {
        JsonLines json = new JsonLines(buffer);
        try {
            each(json::record);
        } finally {
            json.flush();
        }
    }

    public void count(String trail, boolean asJson) throws IOException {
        Tally tally = new Tally();
        each(tally::add);
        if (asJson) {
            JsonLines json = new JsonLines(buffer);
            json.tally(tally);
            json.flush();
        } else {
            out.print(tally.text(trail, true));
        }
    }

    private void each(Visitor visitor) throws IOException {
        FileScan previous = null;
        for (TrailFile file : files) {
            try (Cursor record = file.open()) {
                if (previous != null) {
                    requireJoined(previous, record.scan().header(), file);
                }
                for (long seen = 0; record.next(); seen++) {
                    if (stop.isRaised()) {
                        throw new CancellationException();
                    }
                    // A reader such as 'head' may have had enough.
                    if (seen % RECORDS_PER_LOOK == 0 && out.checkError()) {
                        return;
                    }
                    if (filter.passes(record)) {
                        visitor.visit(record);
                    }
                }
                previous = record.scan();
            }
        }
        if (previous != null && previous.unfinished()) {
            err.println(Shell.UNFINISHED);
        }
    }

    private static void requireJoined(FileScan previous, TrailHeader next, TrailFile file) {
        if (next.sequence() != previous.header().sequence() + 1
                || !next.trailId().equals(previous.header().trailId())
                || next.previousLength() != previous.length()
                || previous.unfinished()) {
            throw new Problem(
                            "TRAIL_GAP",
                            "The file before " + file.path() + " is missing, incomplete or of another trail.",
                            "Restore it, or name single files to read on.")
                    .stop();
        }
    }
}
