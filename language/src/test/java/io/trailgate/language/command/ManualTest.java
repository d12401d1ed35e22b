package io.trailgate.language.command;

import static org.assertj.core.api.Assertions.assertThat;

import io.trailgate.language.Parameter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ManualTest {
    private static final Path MANUAL = Path.of("..", "docs", "admin-client.md");

    @Test
    void theManualHasTheTable() throws IOException {
        String manual = Files.readString(MANUAL);
        String expected = manual.substring(0, manual.indexOf("-->\n") + 4) + table();
        if (Boolean.getBoolean("rewrite")) {
            Files.writeString(MANUAL, expected);
        }
        assertThat(Files.readString(MANUAL)).isEqualTo(expected);
    }

    private static String table() {
        StringBuilder text = new StringBuilder();
        String section = "";
        for (Syntax syntax : CommandTable.all()) {
            if (!syntax.section().equals(section)) {
                section = syntax.section();
                text.append("\n### " + section
                        + "\n\n| Command and clauses | Role | Does | Other clauses |\n|---|---|---|---|\n");
            }
            boolean honoured = syntax.status() == Parameter.Status.HONOURED;
            String clauses = syntax.clauses(Parameter.Status.HONOURED).stream()
                    .map(clause -> "`" + clause + "`")
                    .collect(Collectors.joining(", "));
            text.append(Stream.of(
                            "`" + syntax.head() + "`" + (clauses.isEmpty() ? "" : "<br>" + clauses),
                            honoured && !syntax.role().equals(Syntax.CLIENT) ? capital(syntax.role()) : "",
                            (honoured ? "" : "**" + capital(syntax.status().label()) + ".** ") + syntax.help(),
                            String.join("<br>", Help.exceptions(syntax)))
                    .map(cell -> cell.replace("|", "\\|"))
                    .collect(Collectors.joining(" | ", "| ", " |\n")));
        }
        return text.toString();
    }

    private static String capital(String word) {
        return word.substring(0, 1).toUpperCase(Locale.ROOT) + word.substring(1).toLowerCase(Locale.ROOT);
    }
}
