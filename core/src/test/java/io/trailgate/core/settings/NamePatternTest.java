package io.trailgate.core.settings;

import static org.assertj.core.api.Assertions.assertThat;

import io.trailgate.core.TableName;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NamePatternTest {
    @ParameterizedTest
    @CsvSource({
        "orders,ORDERS,true",
        "order,orders,false",
        "ord*,Orders,true",
        "*s,order,false",
        "?,😀,true",
        "a.c,abc,false",
        "ÄR*,ärger,true"
    })
    void unquotedIgnoresCaseAndHasWildcards(String pattern, String name, boolean matches) {
        assertThat(new NamePattern(pattern, false).matches(name)).isEqualTo(matches);
    }

    @Test
    void quotedIsExact() {
        assertThat(Stream.of("A*", "a*", "Ab").filter(NamePattern.exact("A*")::matches))
                .containsExactly("A*");
    }

    @Property(tries = 1000, seed = "1")
    void agreesWithARegularExpression(@ForAll("patterns") String pattern, @ForAll("names") String name) {
        assertThat(new NamePattern(pattern, false).matches(name))
                .isEqualTo(name.matches("(?i)" + pattern.replace("?", ".").replace("*", ".*")));
    }

    @Provide
    Arbitrary<String> patterns() {
        return Arbitraries.strings().withChars("aB*?").ofMaxLength(5);
    }

    @Provide
    Arbitrary<String> names() {
        return Arbitraries.strings().withChars("Ab*").ofMaxLength(6);
    }

    @Test
    void aSelectionCoversPartitionsAndAnExclusionWins() {
        List<TableName> parent = List.of(new TableName("app", "orders"));
        TableSelection selection = new TableSelection(
                List.of(new TablePattern(NamePattern.exact("app"), NamePattern.ANY)),
                List.of(new TablePattern(NamePattern.ANY, NamePattern.exact("old"))));
        assertThat(selection.selects(new TableName("parts", "new"), parent)).isTrue();
        assertThat(selection.selects(new TableName("parts", "new"), List.of())).isFalse();
        assertThat(selection.selects(new TableName("parts", "old"), parent)).isFalse();
    }
}
