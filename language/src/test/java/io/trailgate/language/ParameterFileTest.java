package io.trailgate.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trailgate.core.ProblemException;
import io.trailgate.core.settings.Alias;
import io.trailgate.core.settings.ExtractSettings;
import io.trailgate.core.settings.NamePattern;
import io.trailgate.core.settings.ReplicatSettings;
import io.trailgate.core.settings.Reporting;
import io.trailgate.core.settings.TableMap;
import io.trailgate.core.settings.TablePattern;
import io.trailgate.core.settings.TableSelection;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ParameterFileTest {
    private static final String HEAD = "REPLICAT rep1\nUSERIDALIAS target\n";
    private static final String FILE = HEAD + """
            MAPEXCLUDE app.tmp_*
            MAP app.a, TARGET copy.a;
            GETTRUNCATES
            MAP app."B ""2"".x", TARGET copy.*;
            IGNORETRUNCATES
            MAP log.*, TARGET *.*;
            """;
    private static final ReplicatSettings SETTINGS = new ReplicatSettings(
            "REP1",
            Alias.of("target"),
            List.of(
                    new TableMap(name("app", "a"), name("copy", "a"), TableMap.Truncates.STOP),
                    new TableMap(
                            new TablePattern(new NamePattern("app", false), NamePattern.exact("B \"2\".x")),
                            name("copy", "*"),
                            TableMap.Truncates.APPLY),
                    new TableMap(name("log", "*"), TablePattern.ALL, TableMap.Truncates.IGNORE)),
            List.of(name("app", "tmp_*")),
            Reporting.NONE);

    private static ReplicatSettings replicat(String source, String text) {
        return ParameterFile.replicat(source, text, name -> "").settings();
    }

    private static ExtractSettings extract(String source, String text) {
        return ParameterFile.extract(source, text, name -> "").settings();
    }

    private static TablePattern name(String schema, String table) {
        return new TablePattern(new NamePattern(schema, false), new NamePattern(table, false));
    }

    static Stream<String> spellings() {
        return Stream.of(
                FILE,
                FILE.strip(),
                "\uFEFF" + FILE,
                FILE.replace("\n", "\r\n"),
                FILE.replace("\n", "\r"),
                FILE.replace("\n", " \t\n\n\t"),
                FILE.replace("MAP ", "Map\t").replace("TARGET", "target"),
                FILE.replace(", ", "\u00a0,\n  "),
                FILE.replace(", ", " "),
                FILE.replace(";\n", "; "),
                FILE.replace("USERIDALIAS ", "USERIDALIAS & \r\n"),
                FILE.replace("\n", " -- a 5\" R&D note &\n"),
                FILE.replace("\n", "\ncomment Ann's 5\" disk; R&D &\n"));
    }

    @ParameterizedTest
    @MethodSource("spellings")
    void everySpellingMeansTheSame(String text) {
        assertThat(replicat("rep1.prm", text)).isEqualTo(SETTINGS);
    }

    @Test
    void commentIsANameAnywhereButAtTheStartOfAParameter() {
        assertThat(replicat("f", HEAD + "MAP\ncomment.comment , TARGET\ncomment .x;")
                        .maps())
                .containsExactly(
                        new TableMap(name("comment", "comment"), name("comment", "x"), TableMap.Truncates.STOP));
    }

    @Test
    void readsAnExtract() {
        assertThat(extract(
                        "f", "extract e1\nuseridalias src\nexttrail aa\ntableexclude a.x\ntable a.*;\ntable b-1.t?;"))
                .isEqualTo(ExtractSettings.plain(
                        "E1",
                        Alias.of("src"),
                        "aa",
                        new TableSelection(List.of(name("a", "*"), name("b-1", "t?")), List.of(name("a", "x")))));
    }

    static Stream<Arguments> mistakes() {
        return Stream.of(
                Arguments.of(
                        "HANDLECOLISIONS",
                        "3, column 1: 'HANDLECOLISIONS' is not a parameter of a Replicat's file that Trailgate knows.\n  Did you mean HANDLECOLLISIONS?"),
                Arguments.of("BATCHSQL HANDLECOLLISIONS", "3, column 10: 'HANDLECOLLISIONS' is no option of BATCHSQL"),
                Arguments.of(
                        "MAP a.b, TARGET c.d\nMAP a.c, TARGET c.e;", "3, column 20: Expected ';', but found 'MAP'"),
                Arguments.of("DBOPTIONS LIMITROWS, SETTAG 01", "3, column 22: DBOPTIONS SETTAG is not supported"),
                Arguments.of("#audit(a, b)", "3, column 1: MACRO is not supported"),
                Arguments.of("GROUPTRANSOPS many", "3, column 15: Expected a number"),
                Arguments.of("SOURCEDEFS ./a.def OVERRIDE", "3, column 20: OVERRIDE is not supported"),
                Arguments.of("SETENV (ORACLE_SID='a')", "3, column 8: SETENV of ORACLE_SID is not supported"),
                Arguments.of("TARGETDB LIBFILE a.so", "3, column 10: LIBFILE is not supported"),
                Arguments.of("\r\n\tTABLE a.b;", "4, column 2: TABLE belongs in an Extract's file"),
                Arguments.of("MAP a.b, TARGET c.d", "3, column 20: Expected ';'"),
                Arguments.of("MAP a.b, TARGET c.d, COLMAP (USEDEFAULTS);", "3, column 22: COLMAP is not supported"),
                Arguments.of("MAP a.b;", "3, column 8: Expected TARGET"),
                Arguments.of("MAP b, TARGET c.d;", "3, column 5: 'b' has no schema"),
                Arguments.of("MAP a.b.c, TARGET c.d;", "3, column 8: This name has more than two parts"),
                Arguments.of("MAP a.\"\", TARGET c.d;", "3, column 7: Expected a name"),
                Arguments.of("MAP a.\"b, TARGET c.d;", "3, column 7: This quote is never closed"),
                Arguments.of("MAP a.*, TARGET c.x*;", "3, column 10: A target's wildcard must stand alone"),
                Arguments.of("MAP a.b & c", "3, column 9: An & continues a line only at its end"),
                Arguments.of("MAPEXCLUDE a.\"b\nc\" d", "4, column 4: Expected the end of the line"),
                Arguments.of("MAPEXCLUDE a.“B”", "3, column 14: '“B”' is not in straight double quotes"),
                Arguments.of("MAPEXCLUDE 'a.b'", "3, column 12: ''a' is not in straight double quotes"),
                Arguments.of("MAPEXCLUDE a.b\u200b", "3, column 14: This name holds the invisible character U+200B"),
                Arguments.of("\033[32mMAP a.b", "3, column 1: '<U+001B>[32mMAP' is not a parameter"),
                Arguments.of("USERIDALIAS other", "3, column 1: USERIDALIAS is given twice"),
                Arguments.of("", "3, column 1: The file has no MAP"));
    }

    @ParameterizedTest
    @MethodSource("mistakes")
    void aMistakeIsNamedWithItsPlace(String rest, String message) {
        assertThatThrownBy(() -> replicat("rep1.prm", HEAD + rest))
                .hasMessageStartingWith("BAD_PARAMETER: rep1.prm, line " + message);
    }

    @Test
    void aByteOrderMarkTakesNoColumn() {
        assertThatThrownBy(() -> replicat("f", "\uFEFFWRONG")).hasMessageContaining("line 1, column 1:");
    }

    @Test
    void aTrailsNameHasTwoCharacters() {
        assertThatThrownBy(() -> extract("f", "EXTRACT e\nEXTTRAIL abc"))
                .hasMessageContaining("line 2, column 10: 'abc' is no trail name");
    }

    @Test
    void largeFilesAreReadUpToALimit() {
        String names = "MAP a.\"" + "x\"\"".repeat(100_000) + "\", TARGET b." + "y-".repeat(100_000) + "z;\n";
        assertThat(replicat("f", HEAD + names + "MAP a.b, TARGET c.d;\n".repeat(20_000))
                        .maps())
                .hasSize(20_001);
        assertThatThrownBy(() -> replicat("f", " ".repeat(17 << 20))).hasMessageContaining("longer than 16 million");
    }

    @Property(tries = 300, seed = "1")
    void anyNameSurvivesWritingAndReading(@ForAll("names") String schema, @ForAll("names") String table) {
        TablePattern odd = new TablePattern(NamePattern.exact(schema), NamePattern.exact(table));
        ExtractSettings extract = ExtractSettings.plain(
                "E1", Alias.of("src"), "aa", new TableSelection(List.of(odd, TablePattern.ALL), List.of(odd)));
        ReplicatSettings replicat = new ReplicatSettings(
                "R1",
                new Alias("Net", "dst.1"),
                Stream.concat(
                                SETTINGS.maps().stream(),
                                Stream.of(new TableMap(odd, odd, TableMap.Truncates.APPLY, true)))
                        .toList(),
                List.of(odd),
                Reporting.NONE);
        assertThat(extract("f", ParameterText.of(extract))).isEqualTo(extract);
        assertThat(replicat("f", ParameterText.of(replicat))).isEqualTo(replicat);
    }

    @Provide
    Arbitrary<String> names() {
        return Arbitraries.strings()
                .withChars("aZ \"'.,;*?&-=\n\r\té“\uFEFF")
                .ofMinLength(1)
                .ofMaxLength(10);
    }

    @Test
    void anUndecidedTruncateIsNeverWrittenAsIgnored() {
        List<TableMap> maps = List.of(SETTINGS.maps().get(1), SETTINGS.maps().get(0));
        assertThatThrownBy(() -> ParameterText.of(
                        new ReplicatSettings("R1", new Alias("Net", "dst.1"), maps, List.of(), Reporting.NONE)))
                .isInstanceOf(IllegalArgumentException.class);
    }

    @Property(tries = 500, seed = "2")
    void aSlipGivesSettingsOrAPlacedMessage(@ForAll @IntRange(max = 150) int at, @ForAll("names") String slip) {
        try {
            assertThat(replicat("f", FILE.substring(0, at) + slip + FILE.substring(at + 1))
                            .maps())
                    .isNotEmpty();
        } catch (ProblemException e) {
            assertThat(e.problem().what()).containsPattern("^f, line \\d+, column \\d+: ");
        }
    }
}
