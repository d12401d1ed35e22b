package io.trailgate.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trailgate.core.Problem;
import io.trailgate.core.TableName;
import io.trailgate.core.settings.Alias;
import io.trailgate.core.settings.ExtractSettings;
import io.trailgate.core.settings.Globals;
import io.trailgate.core.settings.Output;
import io.trailgate.core.settings.ReplicatSettings;
import io.trailgate.core.settings.Reporting;
import io.trailgate.core.settings.TableMap;
import io.trailgate.core.settings.TablePattern;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
    private static final Includes FILES = name -> switch (name) {
        case "./dirprm/tables.inc" -> "\uFEFFTABLE a.b;\r\nOBEY more.inc";
        case "more.inc" -> "TABLE a.c;";
        case "bad.inc" -> "\n TABEL a.b;";
        case "loop.inc" -> "INCLUDE loop.inc";
        case "wide.inc" -> "INCLUDE more.inc\n".repeat(1001);
        case "large.inc" -> " ".repeat(9 << 20);
        case "missing.inc" -> throw new Problem("FILE_ACCESS", "It is missing.", "Add it.").stop();
        default -> "INCLUDE x" + name;
    };

    private static Parsed<ExtractSettings> extract(String rest) {
        return ParameterFile.extract("f", "EXTRACT e\n" + rest, FILES);
    }

    private static List<TablePattern> tables(String text) {
        return Names.tables("test", text);
    }

    @Test
    void eachTrailTakesTheHostAboveItAndTheTablesUnderIt() {
        Parsed<ExtractSettings> pump = extract("""
                PASSTHRU
                DECRYPTTRAIL
                EXTTRAIL ./dirdat/aa
                INCLUDE ./dirprm/tables.inc
                RMTHOST east.example.com, MGRPORT 7809, COMPRESS, USERIDALIAS east DOMAIN Net
                ENCRYPTTRAIL AES192
                RMTTRAIL aa
                TABLE b.*;
                NOENCRYPTTRAIL
                rmthost 127.0.0.1 port 9012
                RMTFILE 'in/cc', megabytes 20, purge
                TABLE c.*;
                """);
        Output.Remote east = new Output.Remote("east.example.com", 7809, true, true, new Alias("Net", "east"));
        Output.Remote near = new Output.Remote("127.0.0.1", 9012, false, false, null);
        assertThat(pump.settings().outputs())
                .containsExactly(
                        Output.local("aa", tables("a.b, a.c")),
                        new Output("aa", east, 0, false, true, tables("b.*")),
                        new Output("in/cc", near, 20, true, false, tables("c.*")));
        assertThat(pump.settings().alias()).isNull();
        assertThat(pump.notices()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"LocalHost,false", "[::1],false", "::1 TLS,true", "127.0.0.1.example.com,true", "east NOTLS,false"})
    void aLinkUsesTlsUnlessItStaysOnTheMachine(String host, boolean tls) {
        assertThat(extract("RMTHOST " + host + ", PORT 1\nRMTTRAIL aa\nTABLE a.b;")
                        .settings()
                        .outputs())
                .singleElement()
                .extracting("remote.tls")
                .isEqualTo(tls);
    }

    @Test
    void readsALoad() {
        Parsed<ExtractSettings> load = extract("""
                SOURCEISTABLE
                SOURCEDB USERIDALIAS src, DOMAIN oraclegoldengate
                INITIALLOADOPTIONS USESNAPSHOT
                EXTFILE CC Megabytes 2000 Purge
                REPORTCOUNT EVERY 60 MINUTES, RATE
                REPORTCOUNT 1000
                WARNLONGTRANS 2H
                TABLE a.b, SQLPREDICATE 'WHERE "N" <> ''x; -- )''';
                TABLE a.c,
                  SQLPREDICATE "where n = 'y'";
                """);
        assertThat(load.settings())
                .isEqualTo(new ExtractSettings(
                        "E",
                        Alias.of("src"),
                        List.of(new Output("CC", null, 2000, true, false, tables("a.b, a.c"))),
                        List.of(),
                        List.of(
                                new ExtractSettings.Restriction(tables("a.b").get(0), "WHERE \"N\" <> 'x; -- )'"),
                                new ExtractSettings.Restriction(tables("a.c").get(0), "where n = 'y'")),
                        true,
                        new Reporting(Duration.ofHours(1), 1000, true, Duration.ofHours(2))));
        assertThat(load.notices()).isEmpty();
    }

    @Test
    void anOptionOfAMapBeatsTheSettingAboveIt() {
        Parsed<ReplicatSettings> replicat = ParameterFile.replicat("f", """
                REPLICAT r
                TARGETDB pg@host:5432, USERIDALIAS t
                DISCARDFILE ./dirrpt/map.dsc, APPEND, MEGABYTES 5
                SETENV (PGCLIENTENCODING = "UTF8")
                BATCHSQL; MAP a.a, TARGET a.a;
                MAP a.b, TARGET a.b, HANDLECOLLISIONS;
                HANDLECOLLISIONS
                MAP a.c, TARGET a.c, NOHANDLECOLLISIONS;
                MAP a.d, TARGET a.d;
                GETTRUNCATES
                """, FILES);
        assertThat(replicat.settings().maps())
                .extracting(TableMap::handleCollisions)
                .containsExactly(false, true, false, true);
        assertThat(replicat.notices())
                .map(notice -> notice.substring(0, notice.indexOf(" has no effect")))
                .containsExactly(
                        "f, line 2, column 10: The data source of TARGETDB",
                        "f, line 3, column 1: DISCARDFILE",
                        "f, line 4, column 1: SETENV",
                        "f, line 5, column 1: BATCHSQL",
                        "f, line 10, column 1: GETTRUNCATES");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            EXTTRAIL aa/TABLE a.b;/EXTTRAIL AA          | f, line 4, column 10: Trail AA is named twice
            EXTTRAIL aa/EXTTRAIL bb/TABLE a.b;          | f, line 2, column 10: No TABLE stands under
            TABLE a.b;/EXTTRAIL aa/EXTTRAIL bb          | f, line 2, column 1: This TABLE stands above all
            EXTTRAIL aa/ENCRYPTTRAIL/TABLE a.b;         | f, line 3, column 1: No trail follows ENCRYPTTRAIL
            RMTHOST h, PORT 1/EXTTRAIL aa/TABLE a.b;    | f, line 2, column 1: No RMTTRAIL or RMTFILE follows
            RMTTRAIL aa                                 | f, line 2, column 1: RMTTRAIL has no RMTHOST
            RMTHOST h                                   | f, line 2, column 9: This host has no port
            RMTHOST h, PORT 65536                       | f, line 2, column 17: Expected a port
            RMTHOST h, PORT 1, COMPRES                  | Did you mean COMPRESS?
            EXTTRAIL C:\\gg\\aa                         | lies outside the home
            EXTFILE aa APPEND                           | f, line 2, column 12: APPEND is not supported
            IGNORETRUNCATES                             | An Extract always captures it
            WARNLONGTRANS 5                             | f, line 2, column 15: This number has no unit
            TABLE a.b, SQLPREDICATE "As of SCN 5";      | Every load reads one snapshot
            TABLE a.b, SQLPREDICATE "ORDER BY 1";       | takes a WHERE clause
            TABLE a.b, SQLPREDICATE "WHERE a) OR (b";   | without its partner
            SOURCEISTABLE/EXTFILE aa/TABLE a.b;         | The file has no USERIDALIAS
            INCLUDE bad.inc                             | bad.inc, line 2, column 2: 'TABEL' is not
            INCLUDE loop.inc                            | loop.inc, line 1, column 9: 'loop.inc' includes itself
            INCLUDE deep                                | 8 deep
            INCLUDE wide.inc                            | wide.inc, line 1000, column 9
            INCLUDE large.inc/INCLUDE large.inc         | f, line 3, column 9: With this file the text is longer
            INCLUDE missing.inc                         | f, line 2, column 9: It is missing.
            """)
    void aMistakeInAnExtractIsNamed(String lines, String message) {
        assertThatThrownBy(() -> extract(lines.replace('/', '\n'))).hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "USERID ann, PASSWORD hunter2", "userid ann/hunter2@db", "SOURCEDB d USERID ann password \"a hunter2\"",
                "USERIDALIAS a, PASSWORD &\r\n  a,hunter2", "RMTHOST wss://ann:hunter2@east",
                        "SETENV (PGPASSWORD='hunter2')"
            })
    void aPasswordIsNeverShown(String line) {
        assertThatThrownBy(() -> extract(line)).hasMessageContaining("line 2").hasMessageNotContaining("hunter2");
        assertThat(ParameterText.withoutSecrets("-- " + line + "\nTABLE app.password ;"))
                .doesNotContain("hunter2")
                .endsWith("\nTABLE app.password ;");
    }

    @Test
    void readsGlobals() {
        assertThat(ParameterFile.globals("g", "checkpointtable \"Marks\"\nGGSCHEMA GGAdmin")
                        .settings())
                .isEqualTo(new Globals("ggadmin", new TableName("ggadmin", "Marks")));
        assertThat(ParameterFile.globals("g", "-- nothing").settings()).isEqualTo(Globals.NONE);
        assertThatThrownBy(() -> ParameterFile.globals("g", "CHECKPOINTTABLE t"))
                .hasMessageContaining("no schema");
    }

    @Test
    void aCheckTellsTheKindOfFile() {
        assertThat(ParameterFile.check("f", "\uFEFFreplicat r\rUSERIDALIAS a\rBATCHSQL\rMAP a.b, TARGET a.b;", FILES))
                .hasSize(1);
        assertThat(ParameterFile.check("f", "-- REPLICAT r\nEXTRACT e\nEXTTRAIL aa\nTABLE a.b;", FILES))
                .isEmpty();
        assertThat(ParameterFile.check("f", "GGSCHEMA a", FILES)).isEmpty();
        assertThatThrownBy(() -> ParameterFile.check("f", "MAP a.b, TARGET a.b;", FILES))
                .hasMessageContaining("no REPLICAT");
    }
}
