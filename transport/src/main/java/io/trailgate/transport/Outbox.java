package io.trailgate.transport;

import io.trailgate.core.Bytes;
import io.trailgate.trail.BlockReader;
import io.trailgate.trail.BlockSink;
import io.trailgate.trail.FileLabel;
import java.nio.ByteBuffer;
import java.util.zip.Deflater;
import org.jspecify.annotations.Nullable;

/** Gathers blocks into frames and sends them. */
final class Outbox implements BlockSink {
    /** With one more block a frame stays under half a mebibyte, so that a slow line does not pass for a dead one. */
    private static final int FULL = 192 << 10;

    private static final int SMALLEST_DEFLATED = 256;
    private static final int LEVEL = 3;

    private final Wire wire;
    private final @Nullable Deflater deflater;
    private final Bytes frame = Frame.of(Frame.BLOCKS);
    private final Bytes deflated = Frame.of(Frame.DEFLATED);
    private boolean encrypted;

    Outbox(Wire wire, boolean compress) {
        this.wire = wire;
        deflater = compress ? new Deflater(LEVEL) : null;
    }

    @Override
    public void startFile(FileLabel label) {
        sync();
        Bytes file = Frame.of(Frame.FILE);
        label.write(file);
        wire.send(file);
    }

    @Override
    public void append(ByteBuffer blocks) {
        encrypted |= BlockReader.isEncrypted(blocks);
        frame.put(blocks.array(), blocks.arrayOffset() + blocks.position(), blocks.remaining());
        if (frame.size() >= FULL) {
            sync();
        }
    }

    @Override
    public void sync() {
        if (frame.size() > 1) {
            wire.send(deflate() ? deflated : frame);
            frame.truncate(1);
            encrypted = false;
        }
    }

    /** Tells whether that made the frame shorter. */
    private boolean deflate() {
        if (deflater == null || encrypted || frame.size() < SMALLEST_DEFLATED) {
            return false;
        }
        deflater.reset();
        deflater.setInput(frame.array(), 1, frame.size() - 1);
        deflater.finish();
        deflated.truncate(1);
        deflated.reserve(frame.size());
        deflated.truncate(1 + deflater.deflate(deflated.array(), 1, frame.size() - 1));
        return deflater.finished();
    }

    @Override
    public void close() {
        if (deflater != null) {
            deflater.end();
        }
    }
}
