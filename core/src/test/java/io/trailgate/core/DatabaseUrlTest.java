package io.trailgate.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DatabaseUrlTest {
    @Test
    void readsEveryPart() {
        assertThat(DatabaseUrl.parse(
                        " JDBC:PostgreSQL://ann%40corp:pw@db-1.example:5433,[::1]:5434/my%20shop?sslmode=require\n"))
                .isEqualTo(new DatabaseUrl(
                        "postgresql",
                        "db-1.example:5433,[::1]:5434",
                        "my shop",
                        Map.of("user", "ann@corp", "password", "pw", "sslmode", "require")));
        assertThat(DatabaseUrl.parse("postgres://host")).isEqualTo(new DatabaseUrl("postgres", "host", "", Map.of()));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "", "p@ss", "@@", "a:b:c", "12/34", "a#b", "a?b", "a+b c", "a&b=c", "[::1]", "pä€😀", "a\\'\"", "x@y/z"
            })
    void aPasswordNeedsNoEscaping(String password) {
        DatabaseUrl url = DatabaseUrl.parse("postgresql://ann:" + password + "@host:5432/shop?sslmode=require");
        assertThat(url.options()).containsEntry("password", password);
        assertThat(url).hasToString("postgresql://ann@host:5432/shop?sslmode=require");
    }

    @Test
    void secretsInOptionsAreHiddenToo() {
        DatabaseUrl url = DatabaseUrl.parse("jdbc:postgresql://host/shop?user=ann&password=a@b&sslPassword=c");
        assertThat(url.options()).containsEntry("password", "a@b");
        assertThat(url).hasToString("postgresql://ann@host/shop");
        assertThat(url.hasSecrets()).isTrue();
        assertThat(DatabaseUrl.parse(url.toString()).hasSecrets()).isFalse();
    }

    @Test
    void takesAPasswordAsLongAsACloudsToken() {
        String token = "t".repeat(1900);
        assertThat(DatabaseUrl.parse("postgresql://ann:" + token + "@host/shop").options())
                .containsEntry("password", token);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "postgresql://ann:hunter2%zz@host/shop",
                "postgresql://ann:hunter2",
                "postgresql://ann:hunter2@",
                "postgresql://ann:hunter2?a=b@host/shop",
                "postgresql://ann:12?a=hunter2@host/shop",
                "postgresql://ann:1@b?a=hunter2@host/shop",
                "postgresql://ann:hunter2@host:port/shop",
                "postgresql://host/shop?password=a&hunter2",
                "host=h password=hunter2",
                ""
            })
    void aRefusalDoesNotRepeatTheText(String text) {
        assertThatThrownBy(() -> DatabaseUrl.parse(text))
                .isInstanceOf(ProblemException.class)
                .hasMessageStartingWith("BAD_URL")
                .hasMessageNotContaining("hunter2")
                .hasNoCause();
    }

    @Property(tries = 300, seed = "1")
    void anyLoginSurvivesBeingStored(
            @ForAll("texts") String user, @ForAll("texts") String password, @ForAll("texts") String database) {
        DatabaseUrl open = new DatabaseUrl("postgresql", "host:1", database, Map.of("user", user));
        DatabaseUrl url = open.with("password", password);
        assertThat(DatabaseUrl.parse(url.reveal())).isEqualTo(url);
        assertThat(url).hasToString(open.toString());
    }

    @Provide
    Arbitrary<String> texts() {
        return Arbitraries.strings().withChars("ab1 %+@:/?&=#*\n\\é€").ofMaxLength(12);
    }
}
