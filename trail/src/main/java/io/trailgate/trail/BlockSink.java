package io.trailgate.trail;

import java.nio.ByteBuffer;

/** Where finished blocks go: into a trail's files, or over a path. */
public interface BlockSink extends AutoCloseable {
    void startFile(FileLabel label);

    /** Takes one whole block or more. The buffer may be used again afterwards. */
    void append(ByteBuffer blocks);

    /** Passes on all that was appended. */
    void sync();

    @Override
    void close();
}
