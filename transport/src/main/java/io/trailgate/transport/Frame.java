package io.trailgate.transport;

import io.trailgate.core.Bytes;
import io.trailgate.core.Csn;
import io.trailgate.core.ProblemException;
import io.trailgate.trail.BlockPlace;
import io.trailgate.trail.FileLabel;
import io.trailgate.trail.Location;
import io.trailgate.trail.Tail;
import io.trailgate.trail.Trail;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.function.Function;

/** One message of the path protocol: a type byte and a body. Reading past its end is a stop. */
final class Frame {
    static final int HELLO = 'H';
    static final int ALIVE = 'L';
    static final int STOP = 'X';
    static final int WAITING = 'W';
    static final int TAIL_ASKED = 't';
    static final int TAIL = 'T';
    static final int START = 'S';
    static final int FILE = 'F';
    static final int BLOCKS = 'B';
    static final int DEFLATED = 'Z';
    static final int MARK = 'M';
    static final int SYNCED = 'A';
    static final int END_ASKED = 'e';
    static final int END = 'E';

    /** What a {@link #START} does to the target trail first. */
    static final int KEEP = 0;

    static final int DROP_UNFINISHED = 1;
    static final int ERASE = 2;

    private final ByteBuffer body;
    private final int type;

    Frame(ByteBuffer bytes) {
        body = bytes;
        type = number8();
    }

    static Bytes of(int type) {
        return new Bytes(64).putByte(type);
    }

    int type() {
        return type;
    }

    /** What has not been read. */
    ByteBuffer rest() {
        return body;
    }

    int number8() {
        return read(ByteBuffer::get) & 0xff;
    }

    long number64() {
        return read(ByteBuffer::getLong);
    }

    String text() {
        int length = read(in -> in.duplicate().getInt());
        if (length < 0 || length > body.remaining()) {
            throw cutShort();
        }
        return PathProblems.quote(read(Bytes::getString));
    }

    FileLabel label() {
        return read(FileLabel::read);
    }

    static Bytes putEnd(Bytes out, Optional<Trail.End> end) {
        out.putByte(end.isPresent() ? 1 : 0);
        end.ifPresent(it -> it.csn()
                .write(out.putInt(it.location().sequence())
                        .putLong(it.location().offset())));
        return out;
    }

    Optional<Trail.End> end() {
        return number8() == 0
                ? Optional.empty()
                : Optional.of(read(in -> new Trail.End(new Location(in.getInt(), in.getLong()), Csn.read(in))));
    }

    static Bytes putTail(Bytes out, Optional<Tail> tail) {
        putPlace(out, tail.map(Tail::last));
        putPlace(out, tail.map(Tail::whole));
        return out;
    }

    Optional<Tail> tail() {
        return place().map(last -> new Tail(last, place().orElse(null)));
    }

    private static void putPlace(Bytes out, Optional<BlockPlace> place) {
        out.putByte(place.isPresent() ? 1 : 0);
        place.ifPresent(it -> {
            it.file().write(out);
            it.csn().write(out.putLong(it.start()).putLong(it.end()).putInt(it.checksum()));
        });
    }

    private Optional<BlockPlace> place() {
        return number8() == 0
                ? Optional.empty()
                : Optional.of(read(in ->
                        new BlockPlace(FileLabel.read(in), in.getLong(), in.getLong(), in.getInt(), Csn.read(in))));
    }

    private <T> T read(Function<ByteBuffer, T> reader) {
        try {
            return reader.apply(body);
        } catch (BufferUnderflowException e) {
            throw cutShort();
        }
    }

    private static ProblemException cutShort() {
        return PathProblems.malformed("a frame that is cut short");
    }

    ProblemException unexpected() {
        return PathProblems.malformed("an unexpected frame of type " + type);
    }
}
