package io.trailgate.deployment;

import io.trailgate.core.Commit;
import io.trailgate.core.Csn;
import io.trailgate.core.StopSignal;
import io.trailgate.core.TableName;
import io.trailgate.core.connector.Checkpoint;
import io.trailgate.core.connector.Target;
import io.trailgate.core.settings.TrailName;
import io.trailgate.deployment.home.Begin;
import io.trailgate.deployment.home.Group;
import io.trailgate.deployment.home.Labels;
import io.trailgate.deployment.home.Message;
import io.trailgate.deployment.work.Site;
import io.trailgate.engine.apply.TrailSearch;
import io.trailgate.trail.Trail;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Adds and positions Replicats. */
public final class Replicats {
    private final Site site;
    private final Runs runs;
    private final Trails trails;
    private final StopSignal closing;

    Replicats(Site site, Runs runs, Trails trails, StopSignal closing) {
        this.site = site;
        this.runs = runs;
        this.trails = trails;
        this.closing = closing;
    }

    /**
     * The trail need not exist yet.
     *
     * @param checkpointTable null for the one that {@code GLOBALS} names, or else Trailgate's own
     * @param begin null to go on from where each table was loaded, or else from the trail's start
     */
    public Group add(String name, String trail, @Nullable TableName checkpointTable, @Nullable Begin begin) {
        return site.home()
                .groups()
                .add(Group.create(Group.Kind.REPLICAT, Labels.group(name))
                        .with(Group.INPUT, TrailName.of(trail))
                        .with(
                                Group.CHECKPOINT_TABLE,
                                Optional.ofNullable(checkpointTable)
                                        .or(() -> Optional.ofNullable(site.home()
                                                .parameters()
                                                .globals()
                                                .checkpointTable())))
                        .with(Group.BEGIN_AFTER, begin == null ? Optional.empty() : trails.resolve(trail, begin)));
    }

    /**
     * {@code ALTER REPLICAT} with a position, and {@code START REPLICAT} with one. It takes effect at the next start.
     *
     * @param repeat {@code NOFILTERDUPTRANSACTIONS}: whether it may go back behind its checkpoint
     */
    public List<Message> position(Group replicat, Begin begin, boolean repeat) {
        return runs.whileStopped(replicat, stopped -> {
            String input = stopped.get(Group.INPUT);
            Optional<Csn> after =
                    trails.resolve(input, begin).or(() -> repeat ? trails.start(input) : Optional.empty());
            site.home()
                    .groups()
                    .update(
                            stopped,
                            now -> now.with(Group.BEGIN_AFTER, after)
                                    .with(Group.REPEAT, repeat)
                                    .with(Group.SKIP, false));
            List<Message> answer = new ArrayList<>();
            answer.add(site.announce(Message.info(stopped + " altered."
                    + after.map(csn -> " It begins after CSN " + csn
                                    + (repeat ? "." : ", or at its checkpoint if that is later."))
                            .orElse(""))));
            Trails.endOf(site.home().trail(input))
                    .map(Trail.End::csn)
                    .filter(end -> after.filter(csn -> csn.isAfter(end)).isPresent())
                    .ifPresent(end -> answer.add(site.announce(Message.warning("Its trail ends at CSN " + end + ". "
                            + stopped + " will also leave out what arrives from there to CSN " + after.orElseThrow()
                            + "."))));
            return answer;
        });
    }

    /** {@code NOFILTERDUPTRANSACTIONS} alone: lets the position that was given before go back behind the checkpoint. */
    public void repeat(Group replicat) {
        runs.whileStopped(
                replicat,
                stopped -> site.home()
                        .groups()
                        .set(
                                stopped,
                                Group.REPEAT,
                                stopped.get(Group.BEGIN_AFTER).isPresent()));
    }

    /** {@code SKIPTRANSACTION}: leaves out the first transaction after its checkpoint, at the next start. */
    public List<Message> skipTransaction(Group replicat) {
        return runs.whileStopped(replicat, stopped -> {
            Trail trail = site.home().trail(stopped.get(Group.INPUT));
            Checkpoint checkpoint = checkpoint(stopped)
                    .filter(at -> at.load().isEmpty())
                    .orElseThrow(() ->
                            Runs.wrongState(stopped + " has applied no changes.", "Start it without SKIPTRANSACTION."));
            trail.recover();
            Commit next = TrailSearch.first(trail, checkpoint.csn(), commit -> true)
                    .orElseThrow(() -> Runs.wrongState(
                            "No transaction follows the checkpoint of " + stopped + ".",
                            "Start it without SKIPTRANSACTION."));
            site.home()
                    .groups()
                    .update(
                            stopped,
                            now -> now.with(Group.BEGIN_AFTER, Optional.of(next.csn()))
                                    .with(Group.REPEAT, false)
                                    .with(Group.SKIP, true));
            return List.of(site.announce(Message.warning(
                    stopped + " leaves out transaction " + next.xid() + ", with CSN " + next.csn() + ".")));
        });
    }

    /** As the target has it. Absent before its first run. */
    public Optional<Checkpoint> checkpoint(Group replicat) {
        Group now = site.home().groups().current(replicat);
        return now.get(Group.LOGIN).flatMap(login -> {
            try (Target target = site.target(now, login, closing)) {
                return target.checkpoint(now.databaseName());
            }
        });
    }
}
