package io.trailgate.core.connector;

/** Takes rows in the form of {@link io.trailgate.core.Row}. The bytes are valid only during the call. */
public interface RowSink {
    void row(byte[] data, int row, int length);
}
