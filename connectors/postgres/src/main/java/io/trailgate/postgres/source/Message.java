package io.trailgate.postgres.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trailgate.core.Bytes;

/** A cursor over one message of {@code pgoutput}. */
final class Message {
    private static final byte[] NONE = {};

    byte[] data = NONE;
    int at;

    void start(byte[] bytes, int offset) {
        data = bytes;
        at = offset;
    }

    /** Lets go of the bytes, which may be very many. */
    void end() {
        data = NONE;
    }

    int int8() {
        return data[at++];
    }

    int int16() {
        return (int8() & 0xff) << 8 | (int8() & 0xff);
    }

    int int32() {
        at += 4;
        return Bytes.intAt(data, at - 4);
    }

    long int64() {
        at += 8;
        return Bytes.longAt(data, at - 8);
    }

    String string() {
        int start = at;
        while (data[at] != 0) {
            at++;
        }
        return new String(data, start, at++ - start, UTF_8);
    }
}
