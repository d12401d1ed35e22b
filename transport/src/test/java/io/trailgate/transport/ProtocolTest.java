package io.trailgate.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trailgate.core.Background;
import io.trailgate.core.Bytes;
import io.trailgate.core.OutageException;
import io.trailgate.core.StopSignal;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An end whose other end misbehaves or falls silent. */
class ProtocolTest {
    private final Links.Pair pair = Links.local();
    private Ends ends;

    @BeforeEach
    void create(@TempDir Path folder) {
        ends = new Ends(folder);
    }

    @AfterEach
    void stop() {
        ends.close();
    }

    private Background receive(Duration longestSilence, Bytes... frames) {
        Stream.of(frames).forEach(frame -> pair.near().send(ByteBuffer.wrap(frame.toArray())));
        return new Background(
                "receiver",
                () -> new Receiver(ends.target, line -> {})
                        .run(pair.far(), () -> {}, new StopSignal(), longestSilence));
    }

    private void assertRefused(String why, Bytes... frames) {
        Background receiving = receive(Ends.PATIENCE, frames);
        Frame frame;
        do {
            frame = new Frame(pair.near().receive(Ends.PATIENCE));
        } while (frame.type() != Frame.STOP);
        assertThat(frame.text()).isEqualTo("PATH_PROTOCOL");
        pair.near().close();
        Ends.assertStops(receiving, "PATH_PROTOCOL", why);
    }

    private static Bytes hello(int version, int role) {
        return Frame.of(Frame.HELLO)
                .putString(Wire.PROTOCOL)
                .putLong(version)
                .putByte(role)
                .putString("aa");
    }

    private static Bytes hello() {
        return hello(Wire.VERSION, Wire.SENDER);
    }

    @Test
    void anotherVersion() {
        assertRefused("version 2", hello(2, Wire.SENDER));
    }

    @Test
    void twoReceivers() {
        assertRefused("want to receive", hello(Wire.VERSION, Wire.RECEIVER));
    }

    @Test
    void aLengthBeyondTheFrame() {
        assertRefused("cut short", Frame.of(Frame.HELLO).putInt(Integer.MAX_VALUE));
    }

    @Test
    void anUnknownFrame() {
        assertRefused("type 63", hello(), Frame.of('?'));
    }

    @Test
    void anOversizedFrame() {
        assertRefused(
                "more than", hello(), Frame.of(Frame.BLOCKS).put(new byte[Link.LARGEST_FRAME], 0, Link.LARGEST_FRAME));
    }

    @Test
    void aBadBlockIsNotWritten() {
        ends.create(false, "a");
        ends.ship(Ends.ALL);
        assertRefused(
                "checksum",
                hello(),
                Frame.of(Frame.START).putByte(Frame.KEEP).putByte(1),
                Frame.of(Frame.BLOCKS).put(new byte[99], 0, 99));
        ends.assertSameFiles();
    }

    @Test
    void aTrailOfChangesIsNeverErased() {
        ends.create(false, "a");
        ends.ship(Ends.ALL);
        assertRefused(
                "must keep", hello(), Frame.of(Frame.START).putByte(Frame.ERASE).putByte(1));
        ends.assertSameFiles();
    }

    @Test
    void aSilentSenderIsAnOutage() {
        assertThatThrownBy(receive(Duration.ofMillis(100), hello())::join)
                .isInstanceOf(OutageException.class)
                .hasMessageContaining("nothing came");
    }

    @Test
    void aReceiverThatStopsReadingIsAnOutage() {
        ends.create(false, "a");
        ends.write(1 << 30, 3_000_000, 1, 2, 3);
        Sender sender = new Sender(ends.source, Ends.ALL, ends.folder, line -> {});
        Background sending = new Background(
                "sender", () -> sender.run(pair.near(), () -> {}, new StopSignal(), Duration.ofMillis(700)));
        pair.far().send(ByteBuffer.wrap(hello(Wire.VERSION, Wire.RECEIVER).toArray()));
        pair.far()
                .send(ByteBuffer.wrap(
                        Frame.putTail(Frame.of(Frame.TAIL), Optional.empty()).toArray()));
        assertThatThrownBy(sending::join).isInstanceOf(OutageException.class).hasMessageContaining("nothing came");
        assertThat(sender.progress().bytes()).isLessThan(5 << 20);
        assertThat(sender.progress().lag()).isPositive();
    }
}
