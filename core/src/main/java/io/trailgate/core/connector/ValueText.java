package io.trailgate.core.connector;

import java.nio.ByteBuffer;

/** Spells the values of one column for people. */
public interface ValueText {
    /** Takes the value from the buffer's position to its limit. */
    String of(ByteBuffer value);
}
