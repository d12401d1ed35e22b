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

    /** Reads any spelling that a user may give: {@code X/Y}, a decimal SCN, or {@code wrap.base}. */
    public static Csn ofUser(String text) {
        if (text.matches("\\p{XDigit}{1,8}/\\p{XDigit}{1,8}")) {
            return parse(text);
        }
        if (text.matches("\\d{1,18}")) {
            return new Csn(Long.parseLong(text));
        }
        String[] parts = text.split("\\.", -1);
        if (text.matches("\\d{1,9}\\.\\d{1,10}") && Long.parseLong(parts[1]) >>> 32 == 0) {
            return new Csn(Long.parseLong(parts[0]) << 32 | Long.parseLong(parts[1]));
        }
        throw new Problem(
                        "BAD_CSN",
                        "'" + text + "' is no CSN.",
                        "Write an LSN such as 0/16B3748, or an SCN such as 23803720 or 0.23803720.")
                .stop();
    }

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

    /** What lies after it is this one and all later ones. */
    public Csn previous() {
        return new Csn(number == 0 ? 0 : number - 1);
    }

    public Csn min(Csn other) {
        return isAfter(other) ? other : this;
    }

    /** The spelling {@code wrap.base (number)}. */
    public String asScn() {
        return (number >>> 32) + "." + (number & 0xffffffffL) + " (" + Long.toUnsignedString(number) + ")";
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
