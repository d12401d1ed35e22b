package io.trailgate.core;

import java.nio.ByteBuffer;
import java.util.Locale;

/**
 * The position of a commit in one source's log. "After c" means that everything up to and including c is done.
 *
 * @param number unsigned; on PostgreSQL the end LSN of the commit
 */
public record Csn(long number) implements Comparable<Csn> {
    /** Leads the stored form, so that positions which are more than one number can be told from this kind. */
    private static final int NUMBER_KIND = 1;

    /** Reads the {@code X/Y} spelling. */
    public static Csn parse(String text) {
        int slash = text.indexOf('/');
        return new Csn(Long.parseLong(text, 0, slash, 16) << 32 | Long.parseLong(text, slash + 1, text.length(), 16));
    }

    public static Csn read(ByteBuffer stored) {
        int kind = stored.get();
        if (kind != NUMBER_KIND) {
            throw Formats.tooNew("A stored position", kind, NUMBER_KIND);
        }
        return new Csn(stored.getLong());
    }

    public void write(Bytes out) {
        out.putByte(NUMBER_KIND).putLong(number);
    }

    public boolean isAfter(Csn other) {
        return compareTo(other) > 0;
    }

    public Csn max(Csn other) {
        return isAfter(other) ? this : other;
    }

    @Override
    public int compareTo(Csn other) {
        return Long.compareUnsigned(number, other.number);
    }

    @Override
    public String toString() {
        return (Long.toHexString(number >>> 32) + "/" + Integer.toHexString((int) number)).toUpperCase(Locale.ROOT);
    }
}
