package io.trailgate.postgres.value;

import java.nio.ByteBuffer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** {@code inet} and {@code cidr}. */
final class Addresses {
    private static final int WORDS = 8;

    private Addresses() {}

    /** A family, the mask's bits, whether it is a {@code cidr}, a length, and the address. */
    static String network(ByteBuffer in) {
        ByteBuffer value = in.slice();
        int bits = value.get(1) & 0xff;
        ByteBuffer address = value.slice(4, value.get(3));
        String text = address.limit() == 4 ? dotted(address, 0) : version6(address);
        return value.get(2) != 0 || bits != 8 * address.limit() ? text + "/" + bits : text;
    }

    private static String dotted(ByteBuffer address, int from) {
        return IntStream.range(from, from + 4)
                .mapToObj(i -> Integer.toString(address.get(i) & 0xff))
                .collect(Collectors.joining("."));
    }

    private static String version6(ByteBuffer address) {
        int start = 0;
        int zeros = 0;
        int run = 0;
        for (int i = 0; i < WORDS; i++) {
            run = address.getChar(2 * i) == 0 ? run + 1 : 0;
            if (run > zeros) {
                zeros = run;
                start = i + 1 - run;
            }
        }
        if (start == 0 && (zeros == 6 || (zeros == 5 && address.getChar(10) == 0xffff))) {
            return (zeros == 6 ? "::" : "::ffff:") + dotted(address, 12);
        }
        return zeros < 2
                ? words(address, 0, WORDS)
                : words(address, 0, start) + "::" + words(address, start + zeros, WORDS);
    }

    private static String words(ByteBuffer address, int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(i -> Integer.toHexString(address.getChar(2 * i)))
                .collect(Collectors.joining(":"));
    }
}
