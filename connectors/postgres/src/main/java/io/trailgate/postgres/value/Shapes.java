package io.trailgate.postgres.value;

import static io.trailgate.postgres.value.Numbers.float8;

import java.nio.ByteBuffer;
import java.util.StringJoiner;

/** The geometric types. */
final class Shapes {
    private Shapes() {}

    static String point(ByteBuffer in) {
        return "(" + float8(in) + "," + float8(in) + ")";
    }

    static String points(ByteBuffer in, int count) {
        StringJoiner text = new StringJoiner(",");
        for (int i = 0; i < count; i++) {
            text.add(point(in));
        }
        return text.toString();
    }

    static String line(ByteBuffer in) {
        return "{" + float8(in) + "," + float8(in) + "," + float8(in) + "}";
    }

    static String path(ByteBuffer in) {
        boolean closed = in.get() != 0;
        String points = points(in, in.getInt());
        return closed ? "(" + points + ")" : "[" + points + "]";
    }
}
