package io.trailgate.core;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The changes of one transaction, held until its commit gives them a CSN. A small transaction stays in memory and a
 * large one goes to a file, so memory does not grow with either the transaction or its values.
 */
public final class TransactionSpool implements AutoCloseable {
    private static final int PIECE = 256 << 10;
    private static final int MEMORY = 1 << 20;
    private static final long LARGEST_CHANGE = Integer.MAX_VALUE - (64 << 20);

    /** Takes the records in pieces. */
    public interface Pieces {
        void accept(byte[] data, int at, int length, boolean endsRecord);
    }

    private final Path folder;
    private final Bytes memory = new Bytes(4096);

    /** Ascending offsets in the file at which a record ends; the last is the file's length. */
    private final TreeSet<Long> boundaries = new TreeSet<>();

    private @Nullable FileChannel file;
    private long spilled;

    public TransactionSpool(Path folder) {
        this.folder = folder;
    }

    /** The bytes held; also a mark for {@link #cutBack}. */
    public long size() {
        return spilled + memory.size();
    }

    /** Adds a change whose images lie in the message. */
    public void change(
            Operation operation, int table, byte[] message, @Nullable RowImage before, @Nullable RowImage after) {
        long beforeSize = before == null ? 0 : before.encodedSize();
        long length = Change.IMAGES_AT - Change.FRAME + beforeSize + (after == null ? 0 : after.encodedSize());
        if (length > LARGEST_CHANGE) {
            throw new Problem(
                            "CHANGE_TOO_LARGE",
                            "One row's change takes " + length + " bytes, and the limit is " + LARGEST_CHANGE + ".",
                            "Leave the table out with --exclude, or store its values in smaller rows.")
                    .stop();
        }
        long spilledBefore = spilled;
        memory.putByte(operation.code()).putInt((int) length).putInt(table).putInt((int) beforeSize);
        if (before != null) {
            add(message, before);
        }
        if (after != null) {
            add(message, after);
        }
        if (spilled != spilledBefore) {
            spill();
        }
    }

    /** Adds the insert of a whole {@link Row}. */
    public void insert(int table, byte[] data, int row, int length) {
        memory.putByte(Operation.INSERT.code())
                .putInt(Change.IMAGES_AT - Change.FRAME + length)
                .putInt(table)
                .putInt(0);
        if (length > MEMORY - memory.size()) {
            writeMemory();
            write(data, row, length);
            spill();
        } else {
            memory.put(data, row, length);
        }
    }

    public void truncate(Ints tables) {
        memory.putByte(Operation.TRUNCATE.code()).putInt(4 * tables.size());
        for (int i = 0; i < tables.size(); i++) {
            memory.putInt(tables.get(i));
        }
        if (memory.size() > MEMORY) {
            spill();
        }
    }

    private void add(byte[] message, RowImage image) {
        long size = image.encodedSize();
        if (size <= MEMORY - memory.size()) {
            memory.putRow(message, image, (int) size);
            return;
        }
        for (int column = 0; column < image.columns(); column++) {
            int length = image.length(column);
            memory.putInt(length);
            if (length > MEMORY - memory.size()) {
                writeMemory();
                write(message, image.start(column), Math.max(0, length));
            } else if (length > 0) {
                memory.put(message, image.start(column), length);
            }
        }
    }

    private void spill() {
        writeMemory();
        boundaries.add(spilled);
    }

    private void writeMemory() {
        write(memory.array(), 0, memory.size());
        memory.truncate(0);
    }

    private void write(byte[] data, int at, int length) {
        try {
            if (file == null) {
                Path path = Files.createTempFile(folder, "transaction", null);
                file = FileChannel.open(
                        path, StandardOpenOption.READ, StandardOpenOption.WRITE, StandardOpenOption.DELETE_ON_CLOSE);
            }
            for (int done = 0; done < length; ) {
                done += file.write(ByteBuffer.wrap(data, at + done, Math.min(PIECE, length - done)), spilled + done);
            }
            spilled += length;
        } catch (IOException e) {
            throw Problem.ofFile(folder, e).stop(e);
        }
    }

    /** Forgets all that was added since {@link #size} gave the mark. */
    public void cutBack(long mark) {
        if (mark >= spilled) {
            memory.truncate((int) (mark - spilled));
            return;
        }
        memory.truncate(0);
        spilled = mark;
        boundaries.tailSet(mark).clear();
        boundaries.add(mark);
    }

    /** Hands over all records in order. */
    public void replay(Pieces pieces) {
        if (file != null) {
            byte[] piece = new byte[PIECE];
            long at = 0;
            for (long boundary : boundaries) {
                while (at < boundary) {
                    int length = read(file, piece, at, (int) Math.min(PIECE, boundary - at));
                    at += length;
                    pieces.accept(piece, 0, length, at == boundary);
                }
            }
        }
        pieces.accept(memory.array(), 0, memory.size(), true);
    }

    private int read(FileChannel from, byte[] piece, long at, int length) {
        try {
            int read = from.read(ByteBuffer.wrap(piece, 0, length), at);
            if (read <= 0) {
                throw new EOFException("a spool file ends early");
            }
            return read;
        } catch (IOException e) {
            throw Problem.ofFile(folder, e).stop(e);
        }
    }

    /** Empties the spool and gives its disk space back. It can be filled again. */
    public void clear() {
        memory.truncate(0);
        if (file != null) {
            try {
                file.close();
            } catch (IOException e) {
                throw Problem.ofFile(folder, e).stop(e);
            }
            file = null;
            spilled = 0;
            boundaries.clear();
        }
    }

    @Override
    public void close() {
        clear();
    }
}
