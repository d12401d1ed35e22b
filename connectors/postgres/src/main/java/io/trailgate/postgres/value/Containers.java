package io.trailgate.postgres.value;

import io.trailgate.core.connector.ValueText;
import java.nio.ByteBuffer;
import java.util.StringJoiner;

/** Values that are made of others: arrays, ranges and {@code tsvector}. */
final class Containers {
    private static final int EMPTY = 1;
    private static final int LOWER_INCLUDED = 2;
    private static final int UPPER_INCLUDED = 4;
    private static final int NO_LOWER = 8;
    private static final int NO_UPPER = 16;

    private Containers() {}

    static ValueText array(ValueText element, char delimiter) {
        return in -> {
            int[] sizes = new int[in.getInt()];
            // Whether it holds NULLs, and its elements' type.
            in.position(in.position() + 8);
            StringBuilder bounds = new StringBuilder();
            boolean shifted = false;
            for (int i = 0; i < sizes.length; i++) {
                sizes[i] = in.getInt();
                int lower = in.getInt();
                shifted |= lower != 1;
                bounds.append('[')
                        .append(lower)
                        .append(':')
                        .append(lower + sizes[i] - 1)
                        .append(']');
            }
            return sizes.length == 0
                    ? "{}"
                    : (shifted ? bounds + "=" : "") + dimension(in, sizes, 0, element, delimiter);
        };
    }

    private static String dimension(ByteBuffer in, int[] sizes, int depth, ValueText element, char delimiter) {
        if (depth == sizes.length) {
            int length = in.getInt();
            return length < 0 ? "NULL" : quoted(element.of(take(in, length)), delimiter);
        }
        StringJoiner text = new StringJoiner(String.valueOf(delimiter), "{", "}");
        for (int i = 0; i < sizes[depth]; i++) {
            text.add(dimension(in, sizes, depth + 1, element, delimiter));
        }
        return text.toString();
    }

    private static String quoted(String element, char delimiter) {
        boolean plain = !element.isEmpty()
                && !element.equalsIgnoreCase("NULL")
                && element.chars().noneMatch(c -> c == delimiter || "\"\\{} \t\n\r\013\f".indexOf(c) >= 0);
        return plain ? element : '"' + element.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }

    static ValueText range(ValueText bound) {
        return in -> {
            int flags = in.get();
            if ((flags & EMPTY) != 0) {
                return "empty";
            }
            return ((flags & LOWER_INCLUDED) != 0 ? "[" : "(")
                    + ((flags & NO_LOWER) != 0 ? "" : bound(in, bound))
                    + ","
                    + ((flags & NO_UPPER) != 0 ? "" : bound(in, bound))
                    + ((flags & UPPER_INCLUDED) != 0 ? "]" : ")");
        };
    }

    /** Of the signs that call for quotes, a built-in range's bound can hold only a space. */
    private static String bound(ByteBuffer in, ValueText bound) {
        String text = bound.of(take(in, in.getInt()));
        return text.contains(" ") ? '"' + text + '"' : text;
    }

    static ValueText multirange(ValueText range) {
        return in -> {
            StringJoiner text = new StringJoiner(",", "{", "}");
            for (int left = in.getInt(); left > 0; left--) {
                text.add(range.of(take(in, in.getInt())));
            }
            return text.toString();
        };
    }

    /** Each word ends with a zero byte, and each of its places has a weight in the top two bits. */
    static String lexemes(ByteBuffer in) {
        StringJoiner text = new StringJoiner(" ");
        for (int left = in.getInt(); left > 0; left--) {
            int length = 0;
            while (in.get(in.position() + length) != 0) {
                length++;
            }
            String word = Values.text(take(in, length + 1).limit(length));
            StringJoiner places = new StringJoiner(",", ":", "").setEmptyValue("");
            for (int count = in.getChar(); count > 0; count--) {
                int place = in.getChar();
                int weight = place >> 14;
                places.add((place & 0x3fff) + (weight == 0 ? "" : Character.toString('D' - weight)));
            }
            text.add("'" + word.replace("\\", "\\\\").replace("'", "''") + "'" + places);
        }
        return text.toString();
    }

    private static ByteBuffer take(ByteBuffer in, int length) {
        ByteBuffer part = in.slice(in.position(), length);
        in.position(in.position() + length);
        return part;
    }
}
