package io.trailgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.Pattern;

/** How a command ended. No ending may show a stack trace, a library's log or a fault of Trailgate's own. */
record Outcome(int status, String out, String err) {
    Outcome {
        assertThat(out + err).doesNotContain("\tat ", "Exception", "INTERNAL_ERROR", "org.postgresql");
    }

    String text() {
        return out + err;
    }

    Outcome done(String... shown) {
        return ended(0, shown);
    }

    Outcome ended(int expected, String... shown) {
        assertThat(status).as(text()).isEqualTo(expected);
        List.of(shown).forEach(part -> assertThat(text()).contains(part));
        return this;
    }

    /** It failed for this one kind of problem. */
    Outcome stoppedBy(String code, String... shown) {
        ended(1, shown);
        assertThat(codes()).as(text()).containsOnly(code);
        return this;
    }

    List<String> codes() {
        return found("(?m)^([A-Z_]+): ");
    }

    /** The remedies that are SQL, as a user would paste them. */
    List<String> sqlRemedies() {
        return found("(?m)^  ((?:GRANT|ALTER|CREATE) .*;.*)$");
    }

    private List<String> found(String pattern) {
        return Pattern.compile(pattern)
                .matcher(err)
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
