package io.trailgate.transport;

import io.trailgate.core.Csn;
import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import io.trailgate.core.settings.TableSelection;
import io.trailgate.trail.BlockPlace;
import io.trailgate.trail.BlockReader;
import io.trailgate.trail.FileLabel;
import io.trailgate.trail.Location;
import io.trailgate.trail.Tail;
import io.trailgate.trail.Trail;
import io.trailgate.trail.TrailHeader;
import io.trailgate.trail.TrailReader;
import io.trailgate.trail.TrailWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Continues a target trail from its tail, for as long as one source trail lasts. Blocks travel as they are while the
 * target is a true copy and may stay one. Otherwise the source is rewritten from the target's last CSN on.
 */
final class Shipment {
    /** The sender's side of the talk with the receiver. */
    interface Dialogue {
        /** The target's tail, once it has synced all that was sent. */
        Optional<Tail> askTail();

        /** Says how the target goes on. */
        void start(int preparation, boolean verbatim, String how);
    }

    private final Trail trail;
    private final int generation;
    private final String target;
    private final Shipping shipping;
    private final Coverages coverages;
    private final Wire wire;
    private final Dialogue dialogue;
    private final Bell bell;

    Shipment(Trail trail, String target, Shipping shipping, Path workFolder, Wire wire, Dialogue dialogue, Bell bell) {
        this.trail = trail;
        generation = trail.generation();
        this.target = target;
        this.shipping = shipping;
        coverages = new Coverages(shipping.tables(), workFolder);
        this.wire = wire;
        this.dialogue = dialogue;
        this.bell = bell;
    }

    /** Returns when the source trail has been erased. */
    void run() {
        try (Outbox outbox = new Outbox(wire, shipping.compress())) {
            copy(dialogue.askTail(), outbox);
            outbox.sync();
            rewrite(dialogue.askTail(), outbox);
        } catch (ProblemException e) {
            // Whatever fails while the files go away says nothing about the trail that replaces them.
            if (trail.generation() == generation) {
                throw e;
            }
        }
    }

    private List<FileLabel> labels() {
        List<FileLabel> labels = trail.labels();
        trail.readableEnd(generation);
        if (labels.isEmpty()) {
            throw new Problem(
                            "TRAIL_GAP",
                            "Source trail " + trail.name() + " has lost its files.",
                            "Put them back, if you have them.")
                    .stop();
        }
        return labels;
    }

    /** Whether the target starts from nothing. Stops if it holds what must not be replaced. */
    private boolean startsAnew(Optional<Tail> tail, FileLabel ours) {
        FileLabel theirs = tail.map(it -> it.last().file()).orElse(null);
        if (theirs == null || theirs.trailId().equals(ours.trailId())) {
            return theirs == null;
        }
        if (!theirs.load() || !ours.load()) {
            throw PathProblems.otherTrail(trail, ours, target, theirs);
        }
        return true;
    }

    /** The file with which a new target begins. */
    private FileLabel firstFile(List<FileLabel> files) {
        FileLabel oldest = files.get(0);
        Csn after = shipping.after();
        if (oldest.load() && oldest.sequence() != 0 && oldest.wholeAfter().number() != 0) {
            throw PathProblems.gap(trail, oldest, target, new Csn(0));
        }
        if (oldest.load() || after == null) {
            return oldest;
        }
        return files.stream()
                .filter(file -> !file.wholeAfter().isAfter(after))
                .reduce((earlier, later) -> later)
                .orElseThrow(() -> PathProblems.gap(trail, oldest, target, after));
    }

    /** Ships blocks as they are, and returns when it comes to one that cannot travel so. */
    private void copy(Optional<Tail> tail, Outbox outbox) {
        List<FileLabel> files = labels();
        FileLabel oldest = files.get(0);
        Location from;
        int preparation = Frame.KEEP;
        if (startsAnew(tail, oldest)) {
            from = new Location(firstFile(files).sequence(), 0);
            preparation = tail.isPresent() ? Frame.ERASE : Frame.KEEP;
        } else {
            BlockPlace last = tail.orElseThrow().last();
            if (trail.holds(last)) {
                from = last.asEnd().location();
            } else if (oldest.sequence() == last.file().sequence() + 1
                    && oldest.previousLength() == last.end()
                    && oldest.edition() == last.file().edition()) {
                from = new Location(oldest.sequence(), 0);
            } else {
                return;
            }
        }
        BlockReader previous = null;
        for (int sequence = from.sequence(); ; sequence++) {
            try (BlockReader blocks = openAdmitted(sequence)) {
                if (blocks == null) {
                    return;
                }
                if (previous != null && blocks.label().previousLength() != previous.offset()) {
                    throw previous.damage(
                            previous.offset(), "it should be " + blocks.label().previousLength() + " bytes long");
                }
                if (sequence == from.sequence()) {
                    dialogue.start(preparation, true, "as it is, from file " + sequence + ", offset " + from.offset());
                }
                if (sequence == from.sequence() && from.offset() > 0) {
                    blocks.seek(from.offset());
                } else {
                    outbox.startFile(blocks.label());
                }
                if (!copyFile(blocks, outbox)) {
                    return;
                }
                previous = blocks;
            }
        }
    }

    /** Null if the file is gone, or has a table that must stay here. */
    private @Nullable BlockReader openAdmitted(int sequence) {
        synchronized (trail) {
            trail.readableEnd(generation);
            boolean admitted = shipping.tables().equals(TableSelection.ALL)
                    || (Files.exists(trail.file(sequence)) && coverages.admitsAll(trail.header(sequence)));
            return admitted ? trail.openBlocks(sequence).orElse(null) : null;
        }
    }

    /** Follows the file as it grows. Returns false at a block that would have to be encrypted first. */
    private boolean copyFile(BlockReader blocks, Outbox outbox) {
        while (true) {
            Location end = trail.readableEnd(generation);
            boolean newest = end.sequence() <= blocks.label().sequence();
            long limit = newest ? end.offset() : blocks.fileLength();
            while (blocks.offset() < limit) {
                if (!blocks.step(limit)) {
                    outbox.sync();
                    throw blocks.badBlock();
                }
                if (shipping.encrypt() && !BlockReader.isEncrypted(blocks.stored())) {
                    return false;
                }
                outbox.append(blocks.stored());
            }
            if (!newest) {
                return true;
            }
            outbox.sync();
            bell.await();
        }
    }

    private void rewrite(Optional<Tail> tail, Outbox outbox) {
        List<FileLabel> files = labels();
        BlockPlace whole =
                startsAnew(tail, files.get(0)) ? null : tail.orElseThrow().whole();
        if (whole != null) {
            requireContinuable(tail.orElseThrow().last(), whole, files);
        }
        if (whole != null && whole.file().load() && whole.csn().equals(TrailHeader.LOAD_END)) {
            dialogue.start(Frame.KEEP, false, "no further, since the target has the whole load");
            while (true) {
                wire.send(Frame.putEnd(
                        Frame.of(Frame.MARK), Optional.of(new Trail.End(trail.readableEnd(generation), whole.csn()))));
                bell.await();
            }
        }
        Csn after = whole == null ? firstFile(files).wholeAfter() : whole.csn();
        try (TrailReader reader = trail.openReader(after, Set.of())) {
            trail.readableEnd(generation);
            TrailHeader source = reader.header();
            long edition = coverages.edition(source, files.get(files.size() - 1).edition());
            boolean trueCopy = whole == null
                    || files.stream()
                            .anyMatch(file -> file.edition() == whole.file().edition());
            if (whole != null
                    && source.load()
                    && whole.file().edition() != edition
                    && !(trueCopy && coverages.admitsAll(source))) {
                throw PathProblems.loadRefiltered(trail, target);
            }
            if (trueCopy) {
                coverages.inherit(source);
            } else {
                coverages.recall(source.trailId());
            }
            // The resume state stays here: it serves only the source's Extract, and may name other tables.
            TrailHeader first = new TrailHeader(
                    source.trailId(),
                    whole == null ? source.sequence() : whole.file().sequence() + 1,
                    whole == null ? 0 : whole.end(),
                    source.writer(),
                    source.source(),
                    after,
                    null,
                    "",
                    coverages.next(source, after),
                    source.load());
            dialogue.start(
                    whole != null ? Frame.DROP_UNFINISHED : tail.isPresent() ? Frame.ERASE : Frame.KEEP,
                    false,
                    "rewritten, with " + first.tables().size() + " of its "
                            + source.tables().size() + " tables, after CSN " + after);
            TrailWriter writer = trail.openEdition(
                    first, edition, outbox, () -> shipping.encrypt() || reader.encrypted(), Rewriter.FILE_BYTES);
            new Rewriter(reader, writer, coverages, wire).run(bell);
        }
    }

    private void requireContinuable(BlockPlace last, BlockPlace whole, List<FileLabel> files) {
        Trail.End end = trail.end().orElseThrow(() -> PathProblems.lost("the source trail was erased"));
        boolean diverged;
        synchronized (trail) {
            // A target of the source's own edition can only be a true copy, so the source must have its last block.
            diverged = labels().stream()
                            .filter(file -> file.sequence() <= last.file().sequence())
                            .reduce((earlier, later) -> later)
                            .filter(file -> file.edition() == last.file().edition())
                            .isPresent()
                    && (last.file().sequence() > end.location().sequence()
                            || Files.exists(trail.file(last.file().sequence())))
                    && !trail.holds(last);
        }
        if (diverged || whole.csn().isAfter(end.csn())) {
            throw PathProblems.ahead(trail, end, target, last.asEnd());
        }
        if (files.get(0).wholeAfter().isAfter(whole.csn())) {
            throw PathProblems.gap(trail, files.get(0), target, whole.csn());
        }
    }
}
