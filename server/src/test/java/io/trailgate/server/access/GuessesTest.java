package io.trailgate.server.access;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GuessesTest {
    private Instant now = Instant.EPOCH;
    private final Guesses guesses = new Guesses(2, () -> now);

    @Test
    void aRefusalEndsByItselfHoweverOftenItIsMet() {
        guesses.admit("ann", "a");
        guesses.admit("ann", "b");
        for (int second = 0; second < Guesses.WINDOW.toSeconds(); second++) {
            assertThat(guesses.admit("ann", "c" + second)).isEqualTo(Guesses.Verdict.REFUSED);
            now = now.plusSeconds(1);
        }
        assertThat(guesses.admit("ann", "d")).isEqualTo(Guesses.Verdict.NEW);
    }

    @Test
    void anOldPasswordThatKeepsComingCountsOnce() {
        IntStream.range(0, 100).forEach(attempt -> guesses.admit("ann", "old"));
        assertThat(guesses.admit("ann", "right")).isEqualTo(Guesses.Verdict.NEW);
    }
}
