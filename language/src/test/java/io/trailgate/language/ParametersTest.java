package io.trailgate.language;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trailgate.core.ProblemException;
import io.trailgate.language.Parameter.Place;
import io.trailgate.language.Parameter.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ParametersTest {
    private static final String HEADING = "## Compatibility\n";

    private static List<String> check(Place place, String text) {
        String extract = "EXTRACT e\nEXTTRAIL aa%s\nTABLE a.b%s;\n%s";
        String replicat = "REPLICAT r\nUSERIDALIAS a\n%s\nMAP a.b, TARGET a.b%s;";
        String file = switch (place) {
            case TRAIL -> extract.formatted(" " + text, "", "");
            case TABLE -> extract.formatted("", ", " + text, "");
            case EXTRACT -> extract.formatted("", "", text);
            case REPLICAT -> replicat.formatted(text, "");
            case MAP -> replicat.formatted("", ", " + text);
            case GLOBALS -> text;
        };
        return ParameterFile.check("GLOBALS", file, name -> "");
    }

    @Test
    void everyParameterIsTreatedAsTheTableSays() {
        for (Parameter parameter : Parameters.all()) {
            for (Place place : parameter.places()) {
                String name = parameter.name();
                switch (parameter.status()) {
                    case REFUSED ->
                        assertThatThrownBy(() -> check(place, name)).hasMessageContaining(name + " is not supported");
                    case NOTICE ->
                        assertThat(check(place, name + argumentsOf(parameter)))
                                .singleElement()
                                .asString()
                                .contains(name + " has no effect");
                    case BY_OPTION ->
                        assertThatThrownBy(() -> check(place, name + " X"))
                                .hasMessageContaining("an option of " + name);
                    case HONOURED -> {
                        try {
                            assertThat(check(place, name)).isEmpty();
                        } catch (ProblemException e) {
                            assertThat(e.problem().what())
                                    .containsPattern("Expected|twice|RMTHOST|No trail|no schema|USERIDALIAS");
                        }
                    }
                }
            }
        }
    }

    private static String argumentsOf(Parameter parameter) {
        return switch (parameter.arguments()) {
            case NONE -> parameter.name().equals("FORMAT") ? " RELEASE 19.1" : "";
            case NUMBER, VALUE, LINE -> " 5";
            case LIST -> " (a 1,\n b 2)";
        };
    }

    @Test
    void aParameterIsFoundAsPeopleSpellIt() {
        assertThat(Parameters.find("batchSql")).map(Parameter::status).hasValue(Status.NOTICE);
        assertThat(Parameters.find("settag")).isPresent().isEqualTo(Parameters.find("dboptions  settag"));
        assertThat(Parameters.find("nothing")).isEmpty();
    }

    @Test
    void onlyANearWordIsSuggested() {
        List<String> words = List.of("STATS", "START", "TABLE");
        assertThat(Spelling.nearest("tabel", words)).hasValue("TABLE");
        assertThat(Spelling.nearest("start", words)).hasValue("START");
        assertThat(Spelling.nearest("trail", words)).isEmpty();
    }

    /** {@code -Drewrite=true} brings the manual up to date. */
    @Test
    void theManualListsWhatTheCodeDoes() throws IOException {
        Path manual = Path.of("..", "docs", "parameters.md");
        String text = Files.readString(manual);
        String expected = text.substring(0, text.indexOf(HEADING))
                + HEADING
                + table("Honoured", Status.HONOURED)
                + table("Depending on the option", Status.BY_OPTION)
                + table("Accepted with a notice", Status.NOTICE)
                + table("Refused", Status.REFUSED);
        if (Boolean.getBoolean("rewrite")) {
            Files.writeString(manual, expected);
        }
        assertThat(Files.readString(manual)).isEqualTo(expected);
    }

    private static String table(String title, Status status) {
        boolean remarks = status == Status.NOTICE || status == Status.REFUSED;
        Map<String, String> rows = Parameters.all().stream()
                .filter(parameter -> parameter.status() == status)
                .collect(groupingBy(
                        parameter ->
                                parameter.places().stream().map(Place::name).collect(joining(", ")) + " | "
                                        + parameter.meaning() + (remarks ? " | " + parameter.remark() : ""),
                        LinkedHashMap::new,
                        mapping(parameter -> "`" + parameter.name() + "`", joining(", "))));
        return "\n### " + title + "\n\n| Parameter | In | Meaning |"
                + (remarks ? " In Trailgate |\n|---" : "\n") + "|---|---|---|\n"
                + rows.entrySet().stream()
                        .map(row -> "| " + row.getValue() + " | " + row.getKey() + " |\n")
                        .collect(joining());
    }
}
