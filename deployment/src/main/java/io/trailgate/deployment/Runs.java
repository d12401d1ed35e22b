package io.trailgate.deployment;

import io.trailgate.core.Folders;
import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import io.trailgate.deployment.home.Bookmark;
import io.trailgate.deployment.home.Group;
import io.trailgate.deployment.home.GroupFiles;
import io.trailgate.deployment.home.Management;
import io.trailgate.deployment.home.Message;
import io.trailgate.deployment.work.Site;
import io.trailgate.deployment.work.Supervisor;
import io.trailgate.deployment.work.Work;
import java.time.Duration;
import java.time.Instant;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Each group's latest run, and the starts that the deployment makes by itself. */
final class Runs {
    private static final Duration TIME_TO_STOP = Duration.ofSeconds(20);

    private static final class Slot {
        final ReentrantLock busy = new ReentrantLock();
        final Deque<Instant> restarts = new ConcurrentLinkedDeque<>();
        volatile @Nullable Supervisor run;
        volatile @Nullable Instant dueAt;
    }

    private final Site site;
    private final GroupFiles files;
    private final Map<String, Slot> slots = new ConcurrentHashMap<>();
    private volatile boolean managed;
    private volatile boolean closed;

    Runs(Site site) {
        this.site = site;
        files = site.home().groups();
    }

    private Slot slot(Group group) {
        return slots.computeIfAbsent(group.id(), id -> new Slot());
    }

    Optional<Supervisor> latest(Group group) {
        return Optional.ofNullable(slot(group).run);
    }

    Optional<Supervisor> running(Group group) {
        return latest(group).filter(run -> run.state().isUp());
    }

    Optional<Bookmark> bookmark(Group group) {
        return running(group)
                .flatMap(Supervisor::bookmark)
                .or(() -> files.current(group).get(Group.BOOKMARK));
    }

    /** One operation on a group at a time. The work gets the group as it is then. */
    <T> T exclusively(Group group, Function<Group, T> work) {
        ReentrantLock busy = slot(group).busy;
        try {
            if (!busy.tryLock(5, TimeUnit.SECONDS)) {
                throw wrongState(
                        group + " is busy with another command.",
                        "VIEW MESSAGES may show what that waits for. Try again once it has ended.");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw wrongState("The deployment is stopping.", "Try again once it runs.");
        }
        try {
            return work.apply(files.current(group));
        } finally {
            busy.unlock();
        }
    }

    <T> T whileStopped(Group group, Function<Group, T> work) {
        return exclusively(group, now -> {
            if (running(now).isPresent()) {
                throw wrongState(now + " is already running.", "Stop it first.");
            }
            return work.apply(now);
        });
    }

    static ProblemException wrongState(String what, String remedy) {
        return new Problem(Problem.WRONG_STATE, what, remedy).stop();
    }

    Supervisor launch(Group group, Function<Group, Work> makeWork) {
        return whileStopped(group, stopped -> {
            Work work = makeWork.apply(stopped);
            Group started = files.update(
                    stopped,
                    now -> now.with(Group.WANTED, true)
                            .with(Group.ABEND, "")
                            .with(Group.LAST_STARTED, Optional.of(Instant.now())));
            if (!started.isPassive()) {
                site.home().report(started).age();
            }
            if (started.kind() == Group.Kind.REPLICAT) {
                site.home().discards(started).age();
            }
            Supervisor run = new Supervisor(site, started, work);
            synchronized (this) {
                if (closed) {
                    throw wrongState("The deployment is stopping.", "Try again once it runs.");
                }
                slot(group).dueAt = null;
                slot(group).run = run;
                run.start(() -> ended(started, run));
            }
            return run;
        });
    }

    Supervisor launch(Group group) {
        return launch(group, now -> Work.of(site, now));
    }

    private void ended(Group group, Supervisor run) {
        String abend =
                run.failure().map(failure -> failure.problem().toString()).orElse("");
        // A passive end runs for one link, and then waits to be dialled again.
        boolean goesOn = group.isPassive() || (abend.isEmpty() && run.isStopping());
        files.update(
                group,
                now -> now.with(Group.ABEND, abend)
                        .with(Group.BOOKMARK, run.bookmark().or(() -> now.get(Group.BOOKMARK)))
                        .with(Group.WANTED, now.get(Group.WANTED) && goesOn));
        if (!abend.isEmpty() && !run.isStopping()) {
            planRestart(group);
        }
    }

    private void planRestart(Group group) {
        Management rules = site.home().profiles().of(files.current(group));
        if (!managed || !rules.autoRestart() || group.isPassive()) {
            return;
        }
        Slot slot = slot(group);
        Instant now = Instant.now();
        slot.restarts.removeIf(time -> time.plus(rules.window()).isBefore(now));
        if (slot.restarts.size() < rules.retries()) {
            slot.restarts.add(now);
            slot.dueAt = now.plus(rules.restartDelay());
        } else if (!rules.disableOnFailure()) {
            slot.dueAt = now.plus(rules.window());
        } else {
            site.announce(Message.warning(
                    group + " has used up its " + rules.retries() + " restarts, and stays down until it is started."));
        }
    }

    /** Tells whether it was running. It stays down from now on. */
    boolean halt(Group group) {
        return exclusively(group, now -> {
            files.set(now, Group.WANTED, false);
            Optional<Supervisor> run = running(now);
            run.ifPresent(Supervisor::stop);
            if (run.isPresent() && !run.get().awaitEnd(TIME_TO_STOP)) {
                throw wrongState(
                        now + " has not stopped yet.", "It will once its database answers. Look again with INFO.");
            }
            slot(now).dueAt = null;
            slot(now).restarts.clear();
            return run.isPresent();
        });
    }

    void forget(Group group) {
        files.delete(group);
        slot(group).dueAt = null;
        slots.remove(group.id());
        Folders.delete(site.home().workFolder(group));
    }

    void resume() {
        managed = true;
        forEachGroup(group -> {
            if (!group.isPassive() && !group.get(Group.DRAFT) && running(group).isEmpty()) {
                if (group.get(Group.WANTED)) {
                    launchUnasked(group);
                    return;
                }
                Management rules = site.home().profiles().of(group);
                if (rules.autoStart() && group.kind() != Group.Kind.LOAD) {
                    slot(group).dueAt = Instant.now().plus(rules.startDelay());
                }
            }
        });
    }

    /** What fails for one group keeps no other from its turn. */
    private void forEachGroup(Consumer<Group> work) {
        for (Group group : files.all()) {
            site.despiteFailure(() -> work.accept(group));
        }
    }

    /** With nobody to tell, a refusal counts as an abend. */
    private void launchUnasked(Group group) {
        slot(group).dueAt = null;
        try {
            launch(group);
            site.announce(Message.info(group + " was started automatically."));
        } catch (ProblemException e) {
            if (running(group).isEmpty() && !closed) {
                site.announce(Message.error(new Problem(
                        e.problem().code(),
                        group + " cannot start. " + e.problem().what(),
                        e.problem().remedy())));
                slot(group).run = null;
                files.update(
                        group,
                        now -> now.with(Group.ABEND, e.problem().toString()).with(Group.WANTED, false));
                planRestart(group);
            }
        }
    }

    void tick() {
        forEachGroup(group -> {
            running(group).ifPresent(Supervisor::tick);
            Slot slot = slot(group);
            // Under the lock, so that a STOP or DELETE that has just called the start off is not overruled.
            if (slot.dueAt != null && slot.busy.tryLock()) {
                try {
                    Instant due = slot.dueAt;
                    if (due != null
                            && !due.isAfter(Instant.now())
                            && running(group).isEmpty()) {
                        launchUnasked(group);
                    }
                } finally {
                    slot.busy.unlock();
                }
            }
        });
    }

    void storeBookmarks() {
        forEachGroup(group -> running(group)
                .ifPresent(run -> files.update(
                        group, now -> now.with(Group.BOOKMARK, run.bookmark().or(() -> now.get(Group.BOOKMARK))))));
    }

    void close() {
        synchronized (this) {
            closed = true;
        }
        List<Supervisor> all = slots.values().stream()
                .flatMap(slot -> Stream.ofNullable(slot.run))
                .toList();
        all.forEach(Supervisor::stop);
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(10);
        all.forEach(run -> run.awaitEnd(Duration.ofNanos(deadline - System.nanoTime())));
    }
}
