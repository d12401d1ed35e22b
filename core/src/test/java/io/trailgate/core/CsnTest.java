package io.trailgate.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.Locale;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CsnTest {
    @ParameterizedTest
    @CsvSource({"0/0,0", "0/FFFFFFFF,4294967295", "1/A,4294967306", "FFFFFFFF/FFFFFFFF,-1"})
    void isSpelledAsAnLsn(String text, long number) {
        assertThat(new Csn(number)).hasToString(text);
        assertThat(Csn.parse(text.toLowerCase(Locale.ROOT))).isEqualTo(new Csn(number));
    }

    @Test
    void comparesWithoutSign() {
        Csn low = new Csn(Long.MAX_VALUE);
        Csn high = new Csn(Long.MIN_VALUE);
        assertThat(high.isAfter(low)).isTrue();
        assertThat(high.isAfter(high)).isFalse();
        assertThat(low.max(high)).isEqualTo(high);
    }

    @Property(tries = 200, seed = "1")
    void survivesTextAndStorage(@ForAll long number) {
        Csn csn = new Csn(number);
        Bytes stored = new Bytes(0);
        csn.write(stored);
        assertThat(Csn.read(ByteBuffer.wrap(stored.toArray()))).isEqualTo(csn);
        assertThat(Csn.parse(csn.toString())).isEqualTo(csn);
    }

    @Test
    void aLaterKindIsRefused() {
        assertThatThrownBy(() -> Csn.read(ByteBuffer.allocate(9).put(0, (byte) 2)))
                .hasMessageStartingWith("FORMAT_TOO_NEW");
    }
}
