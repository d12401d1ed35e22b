package io.trailgate.cli.logdump;

import io.trailgate.core.ProblemException;
import io.trailgate.core.StopSignal;
import io.trailgate.deployment.home.Home;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Takes Logdump's commands, from a person or a script. */
public final class Shell implements AutoCloseable {
    static final String UNFINISHED = "The file ends within a record: it is being written, or was cut short.";

    private static final String[] COMMANDS =
            ("OPEN NEXTTRAIL NT POS POSITION N NEXT SFET SCANFORENDTRANS SFTS SCANFORTIMESTAMP"
                            + " COUNT FILTER GHDR DETAIL GGSTOKEN FILEHEADER RECLEN HELP EXIT QUIT")
                    .split(" ");
    private static final String HELP = """
            OPEN file                 Opens a trail file, or a trail's first
            NEXTTRAIL, NT             Opens the file that follows
            POS rba | FIRST | EOF     Moves to the block that holds this offset
            NEXT [n], N [n]           Shows the next records
            SFET                      Shows the first record of the next transaction
            SFTS yyyy-mm-dd [time]    Shows the next record committed at or after this time, in UTC
            COUNT [DETAIL]            Counts from here to the file's end, and stays here
            FILTER [INCLUDE | EXCLUDE] FILENAME schema.table | RECTYPE operation | STRING "text" | CSN from [to]
            FILTER MATCH ALL | ANY    Whether a record must meet all INCLUDE filters, or one
            FILTER CLEAR              Drops all filters
            GHDR ON | OFF             Shows each record's header
            DETAIL ON | DATA | OFF    Shows a line per column
            GGSTOKEN ON | DETAIL | OFF    Shows the CSN and the transaction's id
            FILEHEADER [ON | DETAIL | OFF]    Shows the header of this file and of those opened later
            RECLEN n                  Shows n characters of each value
            EXIT
            """;

    private final PrintStream out;
    private final PrintStream err;
    private final @Nullable Home home;
    private final StopSignal stop;
    private final Layout layout = new Layout();
    private final Filters filters = new Filters();
    private String fileHeader = "OFF";
    private @Nullable TrailFile file;
    private @Nullable Cursor cursor;

    /** How many records of the file lie behind the position, and whether the last of them ended a transaction. */
    private long passed;

    private boolean betweenTransactions;

    public Shell(PrintStream out, PrintStream err, @Nullable Home home, StopSignal stop) {
        this.out = out;
        this.err = err;
        this.home = home;
        this.stop = stop;
    }

    /** Goes on after a failed command, and tells whether there was none. */
    public boolean run(BufferedReader in, boolean prompt) throws IOException {
        boolean allDone = true;
        for (int number = 1; !stop.isRaised(); number++) {
            out.print(prompt ? "Logdump " + number + " >" : "");
            out.flush();
            String line = in.readLine();
            if (line == null) {
                break;
            }
            try {
                Words words = new Words(line);
                if (words.more() && !execute(words)) {
                    break;
                }
            } catch (ProblemException e) {
                err.println(e.problem());
                allDone = false;
            }
        }
        return allDone;
    }

    private boolean execute(Words words) {
        switch (words.choice("a command", COMMANDS)) {
            case "OPEN" -> open(path(words.text("a file")));
            case "NEXTTRAIL", "NT" -> open(file().following());
            case "POS", "POSITION" -> position(words);
            case "N", "NEXT" -> show(words.more() ? words.number("a number of records") : 1);
            case "SFET", "SCANFORENDTRANS" -> {
                if (!betweenTransactions || passed == 0) {
                    advanceTo(record -> record.scan().endsTransaction());
                }
                show(1);
            }
            case "SFTS", "SCANFORTIMESTAMP" -> {
                Instant time = time(words.rest());
                stopBefore(record -> !record.time().isBefore(time));
                show(1);
            }
            case "COUNT" -> count(words.accept("DETAIL"));
            case "FILTER" -> filters.command(words);
            case "GHDR" -> layout.recordHeader = !setting(words).equals("OFF");
            case "DETAIL" -> layout.detail = !setting(words).equals("OFF");
            case "GGSTOKEN" -> layout.tokens = !setting(words).equals("OFF");
            case "FILEHEADER" -> {
                fileHeader = setting(words);
                showFileHeader();
            }
            case "RECLEN" -> layout.longestValue = (int) Math.min(Integer.MAX_VALUE, words.number("a length"));
            case "HELP" -> out.print(HELP);
            default -> {
                return false;
            }
        }
        words.end();
        return true;
    }

    private static String setting(Words words) {
        return words.more() ? words.choice("ON or OFF", "ON", "OFF", "DATA", "DETAIL") : "ON";
    }

    private static Path path(String text) {
        try {
            return Path.of(text);
        } catch (InvalidPathException e) {
            throw Words.bad("This is no file's name.", "Type the name again.");
        }
    }

    /** Takes the time as records show it, too. */
    private static Instant time(String text) {
        String iso =
                text.replaceAll("[\"']", "").replace('/', '-').replace(' ', 'T').replaceFirst("(\\.\\d{3})\\.", "$1");
        try {
            return LocalDateTime.parse(iso.contains("T") ? iso : iso + "T00:00").toInstant(ZoneOffset.UTC);
        } catch (DateTimeParseException e) {
            throw Words.bad("'" + text + "' is no time.", "Write it in UTC, such as 2026-01-05 10:20:35.");
        }
    }

    public void open(Path path) {
        open(TrailFile.find(path, home).get(0));
    }

    private void open(TrailFile other) {
        rewind(other);
        out.println("Current LogTrail is " + other.path());
        showFileHeader();
    }

    private void rewind(TrailFile other) {
        Cursor opened = other.open();
        close();
        cursor = opened;
        file = other;
        passed = 0;
        betweenTransactions = true;
    }

    private void showFileHeader() {
        if (cursor != null && !fileHeader.equals("OFF")) {
            out.print(Layout.fileHeader(cursor.scan().header(), fileHeader.equals("DETAIL")));
        }
    }

    /** Reads from the file's start, since only that tells which transaction a block belongs to. */
    private void position(Words words) {
        long rba =
                words.accept("FIRST") ? 0 : words.accept("EOF") ? Long.MAX_VALUE : words.number("an RBA, FIRST or EOF");
        rewind(file());
        boolean found = stopBefore(record -> record.scan().blockEnd() > rba);
        out.println("Reading forward from RBA "
                + (found ? cursor().scan().blockStart() : cursor().scan().length()));
    }

    private void show(long count) {
        Filter filter = filters.combined();
        for (long shown = 0; shown < count; shown++) {
            if (!advanceTo(filter::passes)) {
                out.println(
                        cursor().scan().unfinished()
                                ? UNFINISHED
                                : "End of file at RBA " + cursor().scan().length());
                return;
            }
            out.print(layout.record(cursor()));
        }
    }

    private boolean advanceTo(Predicate<Cursor> wanted) {
        Cursor record = cursor();
        while (!stop.isRaised() && record.next()) {
            passed++;
            betweenTransactions = record.scan().endsTransaction();
            if (wanted.test(record)) {
                return true;
            }
        }
        return false;
    }

    private boolean stopBefore(Predicate<Cursor> wanted) {
        boolean found = advanceTo(wanted);
        if (found) {
            cursor().putBack();
            passed--;
            betweenTransactions = false;
        }
        return found;
    }

    private void count(boolean detail) {
        Filter filter = filters.combined();
        Tally tally = new Tally();
        try (Cursor record = file().open()) {
            for (long seen = 0; !stop.isRaised() && record.next(); seen++) {
                if (seen >= passed && filter.passes(record)) {
                    tally.add(record);
                }
            }
        }
        out.print(stop.isRaised() ? "" : tally.text(file().path().toString(), detail));
    }

    private TrailFile file() {
        return opened(file);
    }

    private Cursor cursor() {
        return opened(cursor);
    }

    private static <T> T opened(@Nullable T part) {
        if (part == null) {
            throw Words.bad("No trail file is open.", "Use OPEN first.");
        }
        return part;
    }

    @Override
    public void close() {
        if (cursor != null) {
            cursor.close();
        }
    }
}
