package io.trailgate.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A growing big-endian buffer whose array is open to its users, so that values can stay bytes. */
public final class Bytes {
    /** Above this size the array grows by steps, since doubling would make a large value cost twice its size. */
    private static final int LARGEST_STEP = 8 << 20;

    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    private byte[] array;
    private int size;

    public Bytes(int capacity) {
        array = new byte[capacity];
    }

    public static int intAt(byte[] data, int at) {
        return (int) INTS.get(data, at);
    }

    public static long longAt(byte[] data, int at) {
        return (long) LONGS.get(data, at);
    }

    /** Reads what {@link #putString} wrote. */
    public static String getString(ByteBuffer in) {
        byte[] text = new byte[in.getInt()];
        in.get(text);
        return new String(text, UTF_8);
    }

    /** The current array; appending may replace it. */
    public byte[] array() {
        return array;
    }

    public int size() {
        return size;
    }

    public void truncate(int newSize) {
        size = newSize;
    }

    /** Makes room for that many more bytes. */
    public void reserve(int more) {
        if (more > array.length - size) {
            array = Arrays.copyOf(array, Math.addExact(size, Math.max(more, Math.min(array.length, LARGEST_STEP))));
        }
    }

    public Bytes putByte(int value) {
        reserve(1);
        array[size++] = (byte) value;
        return this;
    }

    public Bytes putShort(int value) {
        return putByte(value >> 8).putByte(value);
    }

    public Bytes putInt(int value) {
        reserve(4);
        setInt(size, value);
        size += 4;
        return this;
    }

    public Bytes putLong(long value) {
        return putInt((int) (value >> 32)).putInt((int) value);
    }

    public Bytes put(byte[] data, int at, int length) {
        reserve(length);
        System.arraycopy(data, at, array, size, length);
        size += length;
        return this;
    }

    /** Appends the {@link Row} of that length whose values lie in the message. */
    void putRow(byte[] message, RowImage image, int rowLength) {
        reserve(rowLength);
        byte[] to = array;
        int at = size;
        for (int column = 0; column < image.columns(); column++) {
            int length = image.length(column);
            int start = image.start(column);
            INTS.set(to, at, length);
            at += 4;
            // Most values are short, and a call to copy them costs more than they do. The surplus is overwritten next.
            if (length > 0 && length <= 8 && start + 8 <= message.length && at + 8 <= to.length) {
                LONGS.set(to, at, (long) LONGS.get(message, start));
            } else if (length > 0) {
                System.arraycopy(message, start, to, at, length);
            }
            at += Math.max(0, length);
        }
        size = at;
    }

    public Bytes putString(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return putInt(bytes.length).put(bytes, 0, bytes.length);
    }

    public void setInt(int at, int value) {
        INTS.set(array, at, value);
    }

    public byte[] toArray() {
        return Arrays.copyOf(array, size);
    }
}
