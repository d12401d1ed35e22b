package io.trailgate.deployment;

import io.trailgate.core.Csn;
import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import io.trailgate.core.StopSignal;
import io.trailgate.core.connector.Target;
import io.trailgate.core.settings.Alias;
import io.trailgate.core.settings.NamePattern;
import io.trailgate.deployment.home.Binding;
import io.trailgate.deployment.home.Bookmark;
import io.trailgate.deployment.home.Group;
import io.trailgate.deployment.home.Labels;
import io.trailgate.deployment.home.Message;
import io.trailgate.deployment.work.PathWork;
import io.trailgate.deployment.work.Registration;
import io.trailgate.deployment.work.Site;
import io.trailgate.deployment.work.State;
import io.trailgate.deployment.work.Supervisor;
import io.trailgate.trail.Location;
import io.trailgate.trail.Trail;
import io.trailgate.transport.Progress;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** What can be done to a group of any kind. */
public final class Groups {
    private static final Duration TIME_TO_SETTLE = Duration.ofSeconds(3);

    private final Site site;
    private final Runs runs;
    private final StopSignal closing;

    Groups(Site site, Runs runs, StopSignal closing) {
        this.site = site;
        this.runs = runs;
        this.closing = closing;
    }

    /** Extracts first, and otherwise in order of name. */
    public List<Group> all(Predicate<Group.Kind> kinds) {
        return site.home().groups().all().stream()
                .filter(group -> kinds.test(group.kind()) && !group.get(Group.DRAFT))
                .toList();
    }

    /** Names ignore case. The word names what is looked for, such as {@code Extract group}. */
    public Group named(String word, Predicate<Group.Kind> kinds, String name) {
        return all(kinds).stream()
                .filter(group -> group.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> Labels.missing(
                        word, name, all(kinds).stream().map(Group::name).toList()));
    }

    /** A wildcard may match none, and never matches a load, which must be named to be run. */
    public List<Group> matching(String word, Predicate<Group.Kind> kinds, String pattern) {
        NamePattern names = new NamePattern(pattern, false);
        return names.hasWildcard()
                ? all(kinds).stream()
                        .filter(group -> group.kind() != Group.Kind.LOAD && names.matches(group.name()))
                        .toList()
                : List.of(named(word, kinds, pattern));
    }

    /** Waits a moment for it to get to work, and refuses with its problem if it abends meanwhile. */
    public List<Message> start(Group group) {
        if (runs.running(group).isPresent()) {
            return List.of(Message.info(group + " is already running."));
        }
        if (group.isPassive()) {
            site.home()
                    .groups()
                    .update(group, now -> now.with(Group.WANTED, true).with(Group.ABEND, ""));
            return List.of(site.announce(Message.info(group + " accepts the other deployment's call.")));
        }
        Message starting = Message.info("OGG-00975", group + " starting.");
        Supervisor run = runs.launch(group);
        run.awaitSettled(TIME_TO_SETTLE);
        if (run.failure().isPresent()) {
            run.awaitEnd(TIME_TO_SETTLE);
            throw run.failure().get();
        }
        List<Message> answer = new ArrayList<>(List.of(starting));
        answer.add(site.announce(
                Message.info(group.kind() == Group.Kind.REPLICAT ? "OGG-15445" : "OGG-15426", group + " started.")));
        if (run.state() == State.WAITING) {
            answer.add(Message.warning(group + " is waiting. " + run.detail()));
        }
        return answer;
    }

    /** Starts it and does not wait. */
    public Supervisor launch(Group group) {
        return runs.launch(group);
    }

    /** Returns once it is down. Every stop is safe at any moment, so {@code FORCE} and {@code KILL} do the same. */
    public List<Message> stop(Group group) {
        Message sending = Message.info("Sending STOP request to " + group + ".");
        return runs.halt(group)
                ? List.of(sending, site.announce(Message.info("OGG-02964", group + " is down (gracefully).")))
                : List.of(Message.info(group + " is already stopped."));
    }

    /**
     * Changes settings that need no checks: {@link Group#DESCRIPTION}, {@link Group#CRITICAL}, {@link Group#PROFILE},
     * {@link Group#MANAGEMENT} and {@link Group#ROLL_OVER}.
     */
    public Group alter(Group group, UnaryOperator<Group> change) {
        return site.home().groups().update(group, now -> {
            Group changed = change.apply(now);
            if (!changed.get(Group.PROFILE).isEmpty()
                    && !changed.get(Group.PROFILE).equals(now.get(Group.PROFILE))) {
                site.home().profiles().get(changed.get(Group.PROFILE));
            }
            return changed;
        });
    }

    /**
     * Deletes a stopped group with what it keeps in its database. Its parameter file, reports and trails stay.
     *
     * @param force whether to go on if the database cannot be reached
     */
    public List<Message> delete(Group group, boolean force) {
        if (group.isPassive() && info(group).state() != State.RUNNING) {
            runs.halt(group);
        }
        return runs.whileStopped(group, stopped -> {
            List<Message> answer = new ArrayList<>();
            try {
                stopped.get(Group.LOGIN).ifPresent(login -> cleanDatabase(stopped, login, answer));
            } catch (ProblemException e) {
                String what = "Its database may still hold " + stopped.databaseName() + ". "
                        + e.problem().what();
                if (!force) {
                    throw new Problem(
                                    "NOT_REMOVED",
                                    stopped + " was not deleted. " + what,
                                    "Mend that. If the database is gone for good, delete the group with FORCE.")
                            .stop(e);
                }
                answer.add(site.announce(Message.warning(what)));
            }
            runs.forget(stopped);
            answer.add(site.announce(Message.info(stopped + " deleted.")));
            return answer;
        });
    }

    private void cleanDatabase(Group group, Alias login, List<Message> answer) {
        if (group.kind() == Group.Kind.EXTRACT) {
            answer.add(Extracts.withdraw(site, group, login, closing));
        } else if (group.kind() == Group.Kind.REPLICAT) {
            try (Target target = site.target(group, login, closing)) {
                target.retireStream(group.databaseName());
            }
        }
    }

    public GroupInfo info(Group given) {
        Group group = site.home().groups().current(given);
        Optional<Supervisor> latest = runs.latest(group);
        Optional<Supervisor> running = runs.running(group);
        Map<String, Progress> shipped = Map.of();
        if (latest.isPresent() && latest.get().work() instanceof PathWork path) {
            running.ifPresent(path::tick);
            shipped = path.progress();
        }
        String abend = group.get(Group.ABEND);
        State idle = !abend.isEmpty()
                ? State.ABENDED
                : group.isPassive() && group.get(Group.WANTED) ? State.WAITING : State.STOPPED;
        Duration lag = shipped.values().stream()
                .map(Progress::lag)
                .max(Comparator.naturalOrder())
                .or(() -> running.map(run -> run.meter().lag()))
                .orElse(Duration.ZERO);
        Map<String, Progress> remoteEnds = shipped;
        return new GroupInfo(
                group,
                running.map(Supervisor::state).orElse(idle),
                running.map(Supervisor::detail)
                        .orElse(idle == State.WAITING ? "waiting for the other deployment to dial" : abend),
                running.isPresent() ? lag : Duration.ZERO,
                checkpoint(group),
                group.get(Group.OUTPUTS).stream()
                        .map(output -> new GroupInfo.Written(
                                output,
                                endOf(output, remoteEnds)
                                        .map(Trail.End::location)
                                        .orElse(new Location(0, 0))))
                        .toList(),
                latest.map(run -> run.meter().changes()).orElse(0L),
                shipped.values().stream().mapToLong(Progress::bytes).sum(),
                running.flatMap(run -> run.meter().heartbeatLag()));
    }

    private Optional<Trail.End> endOf(Binding output, Map<String, Progress> shipped) {
        if (output.remote()) {
            return shipped.entrySet().stream()
                    .filter(leg ->
                            leg.getKey().equals(output.trail()) || leg.getKey().endsWith("/" + output.trail()))
                    .flatMap(leg -> leg.getValue().output().stream())
                    .findFirst();
        }
        return Trails.endOf(site.home().trail(output.trail()));
    }

    /** An Extract's checkpoint is the end of its trails, whatever was stored before a crash. */
    private Optional<Bookmark> checkpoint(Group group) {
        Optional<Bookmark> stored = runs.bookmark(group);
        if (group.kind() != Group.Kind.EXTRACT) {
            return stored;
        }
        Registration registration = new Registration(site.home(), group);
        Optional<Csn> begin =
                registration.exists() ? Optional.of(registration.header().after()) : Optional.empty();
        Instant made = stored.map(Bookmark::madeAt)
                .or(() -> group.get(Group.REGISTERED))
                .orElse(Instant.EPOCH);
        return group.get(Group.OUTPUTS).stream()
                .flatMap(output -> endOf(output, Map.of()).stream())
                .map(Trail.End::csn)
                .reduce(Csn::min)
                .or(() -> group.get(Group.BEGIN_AFTER).or(() -> begin))
                .map(csn -> new Bookmark(
                        csn,
                        new Location(0, 0),
                        stored.map(Bookmark::recordTime).orElse(Instant.EPOCH),
                        made));
    }

    /** In this process, if it has had one. Its meter has the statistics. */
    public Optional<Supervisor> latestRun(Group group) {
        return runs.latest(group);
    }
}
