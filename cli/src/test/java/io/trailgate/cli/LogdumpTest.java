package io.trailgate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.trailgate.core.Bytes;
import io.trailgate.core.Column;
import io.trailgate.core.Commit;
import io.trailgate.core.Csn;
import io.trailgate.core.DatabaseIdentity;
import io.trailgate.core.Encoding;
import io.trailgate.core.Ints;
import io.trailgate.core.Operation;
import io.trailgate.core.PortableType;
import io.trailgate.core.Row;
import io.trailgate.core.RowImage;
import io.trailgate.core.TableDefinition;
import io.trailgate.core.TableName;
import io.trailgate.core.TransactionSpool;
import io.trailgate.deployment.home.Home;
import io.trailgate.trail.Trail;
import io.trailgate.trail.TrailHeader;
import io.trailgate.trail.TrailWriter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Reads an encrypted trail of two files, whose second holds a value that spans blocks. */
class LogdumpTest {
    private Home home = new Home(Path.of("unset"));

    private static TableDefinition table(String name) {
        return new TableDefinition(
                name.length(),
                "shop",
                new TableName("app", name),
                List.of(),
                List.of(
                        new Column(1, "id", PortableType.INTEGER, "int4", -1, Encoding.BINARY, true),
                        new Column(2, "note", PortableType.TEXT, "text", -1, Encoding.BINARY, false)),
                Map.of());
    }

    @BeforeEach
    void writeTrail(@TempDir Path folder) {
        home = new Home(folder.resolve("home"));
        home.create();
        trail().encrypt(true);
        trail().create(
                        "EXT1",
                        new DatabaseIdentity("postgresql", "1", "shop"),
                        new Csn(1),
                        "",
                        List.of(table("item"), table("log")));
        try (TrailWriter writer = trail().openWriter(Long.MAX_VALUE)) {
            write(writer, 16, spool -> {
                change(spool, Operation.INSERT, 0, 1, "Ann's\n", 0);
                change(spool, Operation.INSERT, 1, 2, "", Row.NULL);
                change(spool, Operation.UPDATE, 0, 1, "", Row.UNCHANGED);
            });
            write(writer, 32, spool -> change(spool, Operation.DELETE, 0, 1, "", Row.ABSENT));
            writer.roll(writer.header().tables(), "");
            write(writer, 48, spool -> {
                Ints both = new Ints();
                both.add(0);
                both.add(1);
                spool.truncate(both);
            });
            write(writer, 64, spool -> change(spool, Operation.INSERT, 1, 3, "x".repeat(600_000) + "needle", 0));
        }
    }

    private Trail trail() {
        return home.trail("aa");
    }

    private void write(TrailWriter writer, long csn, Consumer<TransactionSpool> changes) {
        try (TransactionSpool spool = new TransactionSpool(home.folder())) {
            changes.accept(spool);
            writer.transaction(new Commit(new Csn(csn), csn * 1_000_000 + 275, csn + 700, ""), spool);
        }
        writer.sync();
    }

    private static void change(TransactionSpool spool, Operation operation, int table, int id, String note, int state) {
        byte[] text = note.getBytes(UTF_8);
        RowImage row = new RowImage(2);
        row.set(0, 0, 4);
        row.set(1, 4, state < 0 ? state : text.length);
        byte[] message = new Bytes(16).putInt(id).put(text, 0, text.length).toArray();
        boolean delete = operation == Operation.DELETE;
        spool.change(operation, table, message, delete ? row : null, delete ? null : row);
    }

    private Outcome dump(String... options) {
        String path = home.folder().resolve("trails/aa").toString();
        return Direct.run(
                LogdumpCommand::new,
                Stream.concat(Stream.of(path), Stream.of(options)).toArray(String[]::new));
    }

    private Outcome session(String commands) {
        return Direct.run(
                context -> new LogdumpCommand(context, new ByteArrayInputStream(commands.getBytes(UTF_8))),
                "-i",
                trail().file(0).toString());
    }

    private static List<String> found(String pattern, Outcome outcome) {
        return Pattern.compile(pattern)
                .matcher(outcome.out())
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    @Test
    void listsAllFilesWithReadableValues() {
        assertThat(found("RBA \\d+ (.*)", dump().done("1970/01/01 00:00:16.000.275 CSN 0/10 Seq 0 RBA ")))
                .containsExactly(
                        "Insert app.item (id=1, note='Ann''s<U+000A>')",
                        "Insert app.log (id=2, note=NULL)",
                        "Update app.item (id=1, note=UNCHANGED)",
                        "Delete app.item (id=1)",
                        "Truncate app.item",
                        "Truncate app.log",
                        "Insert app.log (id=3, note='" + "x".repeat(200) + "'...)");
    }

    @Test
    void filtersCountsAndWritesJson() {
        assertThat(dump("--text", "needle").done("id=3").out()).hasLineCount(1);
        assertThat(dump("--from", "0/20", "--to", "48").done().out()).hasLineCount(3);
        assertThat(dump("--json", "--tables", "APP.i*", "--operations", "insert,DELETE")
                        .done("\"after\":{\"id\":\"1\",\"note\":\"Ann's\\n\"}}\n", "\"before\":{\"id\":\"1\"}}\n")
                        .out())
                .hasLineCount(2);
        dump("--count").done("has 7 records");
        dump("--count", "--json").done("\"app.log\":{\"insert\":2,\"update\":0,\"delete\":0,\"truncate\":1}");
        dump("--operations", "merge").ended(2, "no operation");
    }

    @Test
    void takesLogdumpsCommands() {
        Outcome all = session(
                        "\uFEFFghdr on\r\ndetail data\nggstoken detail\nfileheader detail\nn 9\nnexttrail\nn 2\nexit\nwrong")
                .done("Writer     : EXT1", "id int4 key = 1", "TRANID     : 716", "End of file");
        assertThat(found("TransInd.*(x0.)", all)).containsExactly("x00", "x01", "x02", "x03", "x00", "x02");

        String rba = found("Delete .* RBA (\\d+)", all).get(0);
        session("pos " + rba + "\ncount\nn")
                .done("Reading forward from RBA " + rba, "has 1 records", "Before Image: (id=1)");
        assertThat(found(
                        "(\\w+) +Len",
                        session("sfet\npos first\nn\nsfet\npos 0\nn 3\nsfet\npos 0\nsfts 1970/01/01 00:00:17")))
                .containsExactly("Delete", "Insert", "Delete", "Insert", "Insert", "Update", "Delete", "Delete");
        session("filter include filename app.item\nfilter exclude rectype 5\ncount detail")
                .done("has 2 records");
        session("cuont\nopen none\npos eof\ncount").ended(1, "Did you mean COUNT?", "NO_TRAIL", "has 0 records");
    }

    @Test
    void noFilterHidesThatATransactionWasAbandoned() {
        try (TrailWriter writer = trail().openWriter(Long.MAX_VALUE);
                TransactionSpool spool = new TransactionSpool(home.folder())) {
            change(spool, Operation.INSERT, 0, 4, "void", 0);
            spool.replay(writer.begin(new Commit(new Csn(80), 0, 0, "")));
            writer.sync();
        }
        new Home(home.folder()).trail("aa").openWriter(Long.MAX_VALUE).close();
        assertThat(found("RBA \\d+ (\\w+)", dump("--text", "void").done())).containsExactly("Insert", "Abandon");
    }

    @Test
    void theRowsOfALoadCarryTheirSnapshotsCsn() {
        Trail load = home.trail("in/cc");
        List<TrailHeader.Coverage> tables = List.of(new TrailHeader.Coverage(table("item"), "", new Csn(0xABC)));
        load.create(TrailHeader.first("LOAD", trail().header().source(), new Csn(0), "", tables, true));
        try (TrailWriter writer = load.openWriter(Long.MAX_VALUE)) {
            write(writer, 1, spool -> change(spool, Operation.INSERT, 0, 9, "loaded", 0));
        }
        Direct.run(LogdumpCommand::new, "in/cc", "--home", home.folder().toString())
                .done("CSN 0/ABC", "'loaded'");
    }

    @Test
    void aCopyNeedsTheKeysOfItsHome(@TempDir Path elsewhere) throws IOException {
        String copy =
                Files.copy(trail().file(0), elsewhere.resolve("aa000000000")).toString();
        Direct.run(LogdumpCommand::new, copy).ended(1, "key");
        Direct.run(LogdumpCommand::new, copy, "--home", home.folder().toString())
                .done("Delete app.item");
    }

    @Test
    void aTailThatIsBeingWrittenEndsTheListAndIsLeftAlone() throws IOException {
        byte[] whole = Files.readAllBytes(trail().file(1));
        byte[] cut = Arrays.copyOf(whole, whole.length - 200);
        Files.write(trail().file(1), cut);
        assertThat(dump().done("ends within a record").out()).hasLineCount(6);
        assertThat(trail().file(1)).hasBinaryContent(cut);
    }

    @Test
    void damageAndGapsStopItAfterWhatLiesBefore() throws IOException {
        byte[] bytes = Files.readAllBytes(trail().file(1));
        bytes[bytes.length - 200] ^= 1;
        Files.write(trail().file(1), bytes);
        assertThat(dump().stoppedBy("TRAIL_DAMAGED").out()).hasLineCount(6);

        byte[] first = Files.readAllBytes(trail().file(0));
        Files.write(trail().file(0), Arrays.copyOf(first, first.length - 1));
        dump().stoppedBy("TRAIL_GAP", "Update app.item");
    }
}
