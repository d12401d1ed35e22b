package io.trailgate.trail;

import static java.util.Objects.requireNonNull;

import io.trailgate.core.Folders;
import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Puts finished blocks into a trail's files, and lets readers in as far as they are synced and leave no transaction
 * open. It needs no key. After a failure it is good only for closing.
 */
public final class TrailAppender implements BlockSink {
    private final Trail trail;
    private @Nullable FileChannel channel;
    private @Nullable FileLabel file;
    private @Nullable BlockPlace last;
    private @Nullable BlockPlace whole;
    private long length;

    /** A file appears with its header whole or not at all, so until then it has another name. */
    private boolean draft;

    private boolean unsynced;

    /** For a trail with no files. */
    TrailAppender(Trail trail) {
        this.trail = trail;
    }

    /** Cuts away what follows the tail's last block, and makes the rest durable. */
    TrailAppender(Trail trail, Tail tail) {
        this.trail = trail;
        cutTo(tail);
    }

    private void cutTo(Tail tail) {
        close();
        last = tail.last();
        whole = tail.whole();
        file = last.file();
        length = last.end();
        draft = false;
        try {
            List<Integer> sequences = trail.sequences();
            for (int i = sequences.size() - 1; sequences.get(i) > file.sequence(); i--) {
                Files.delete(trail.file(sequences.get(i)));
                Folders.sync(trail.folder());
            }
            channel = FileChannel.open(path(), StandardOpenOption.WRITE);
            channel.truncate(length);
            // The last writer may have died between naming the file and syncing its name.
            Folders.sync(trail.folder());
        } catch (IOException e) {
            close();
            throw failure(e);
        }
        unsynced = true;
        sync();
    }

    /** Absent while the trail has no file. */
    public Optional<Tail> tail() {
        return last == null ? Optional.empty() : Optional.of(new Tail(last, whole));
    }

    /** Drops the unfinished transaction at the end, which no reader has seen. There must be a block before it. */
    public void dropUnfinished() {
        synchronized (trail) {
            cutTo(new Tail(requireNonNull(whole), whole));
        }
    }

    /** Whether a file with that label continues the trail. */
    public boolean accepts(FileLabel next) {
        return last == null
                ? next.sequence() >= 0 && next.sequence() < Trail.MOST_FILES
                : next.trailId().equals(last.file().trailId())
                        && next.sequence() == last.file().sequence() + 1
                        && next.previousLength() == last.end();
    }

    /** Whether the bytes are whole blocks that pass their checksums at the place where they would go. */
    public boolean accepts(ByteBuffer blocks) {
        if (file == null) {
            return false;
        }
        for (int at = blocks.position(); at < blocks.limit(); at += Block.size(blocks, at)) {
            if (blocks.limit() - at < Block.HEADER
                    || !Block.headerIsSound(blocks, at, file.sequence(), length + at - blocks.position())
                    || blocks.limit() - at < Block.size(blocks, at)
                    || !Block.contentIsSound(blocks, at)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public void startFile(FileLabel label) {
        sync();
        close();
        file = label;
        length = 0;
        draft = true;
        Folders.create(trail.folder());
        try {
            channel = FileChannel.open(
                    trail.draft(),
                    Set.of(StandardOpenOption.CREATE, StandardOpenOption.WRITE, StandardOpenOption.TRUNCATE_EXISTING),
                    Folders.OWNER_ONLY);
            write(Block.preamble(label));
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void append(ByteBuffer blocks) {
        boolean named = !draft;
        BlockPlace newLast = last;
        BlockPlace newWhole = whole;
        for (int at = blocks.position(); at < blocks.limit(); at += Block.size(blocks, at)) {
            named |= Block.has(blocks, at, Block.ENDS_RECORD);
            if (named) {
                newLast = BlockPlace.of(requireNonNull(file), length + at - blocks.position(), blocks, at);
                newWhole = Block.has(blocks, at, Block.ENDS_WHOLE) ? newLast : newWhole;
            }
        }
        try {
            write(blocks);
            if (draft && named) {
                force();
                Files.move(trail.draft(), path(), StandardCopyOption.ATOMIC_MOVE);
                Folders.sync(trail.folder());
                draft = false;
            }
        } catch (IOException e) {
            throw failure(e);
        }
        last = newLast;
        whole = newWhole;
    }

    private void write(ByteBuffer bytes) throws IOException {
        unsynced = true;
        while (bytes.hasRemaining()) {
            length += requireNonNull(channel).write(bytes, length);
        }
    }

    @Override
    public void sync() {
        try {
            force();
        } catch (IOException e) {
            throw failure(e);
        }
        if (whole != null) {
            trail.publish(whole.asEnd());
        }
    }

    private void force() throws IOException {
        if (unsynced) {
            requireNonNull(channel).force(false);
            unsynced = false;
        }
    }

    private Path path() {
        return trail.file(requireNonNull(file).sequence());
    }

    private ProblemException failure(IOException e) {
        return Problem.ofFile(path(), e).stop(e);
    }

    @Override
    public void close() {
        try {
            if (channel != null) {
                channel.close();
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }
}
