package io.trailgate.deployment;

import io.trailgate.core.Commit;
import io.trailgate.core.Csn;
import io.trailgate.core.Findings;
import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import io.trailgate.core.Units;
import io.trailgate.core.settings.NamePattern;
import io.trailgate.core.settings.TrailName;
import io.trailgate.deployment.home.Begin;
import io.trailgate.deployment.home.Bookmark;
import io.trailgate.deployment.home.Group;
import io.trailgate.deployment.home.GroupFiles;
import io.trailgate.deployment.home.Labels;
import io.trailgate.deployment.home.Message;
import io.trailgate.deployment.work.Site;
import io.trailgate.engine.apply.TrailSearch;
import io.trailgate.trail.Location;
import io.trailgate.trail.Trail;
import io.trailgate.trail.TrailHeader;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The home's trails: what they hold, who uses them, and their purge. */
public final class Trails {
    /** The position that GoldenGate's scripts give for "from the start". */
    static final Begin FIRST_PLACE = new Begin.Place(new Location(0, 0));

    /**
     * One trail.
     *
     * @param end absent while it has no files
     * @param sequences of the files that exist
     */
    public record TrailInfo(
            String name,
            Optional<Group> writer,
            List<Group> readers,
            Optional<Trail.End> end,
            List<Integer> sequences,
            long bytes) {}

    /** What a purge leaves, beyond all that a reader still needs: the files of that age, and that many at least. */
    public record Keep(Duration age, int files) {}

    private final Site site;
    private final GroupFiles files;
    private final Runs runs;

    Trails(Site site, Runs runs) {
        this.site = site;
        this.runs = runs;
        files = site.home().groups();
    }

    /** Those that have files, and those that a group will write. */
    public Set<String> names() {
        Set<String> names = new TreeSet<>(site.home().trailNames());
        files.all().stream()
                .flatMap(group -> group.get(Group.OUTPUTS).stream())
                .filter(output -> !output.remote())
                .forEach(output -> names.add(output.trail()));
        return names;
    }

    /** A wildcard may match none. Unlike other names, these keep their case. */
    public List<String> matching(String pattern) {
        NamePattern names = new NamePattern(pattern, false);
        if (names.hasWildcard()) {
            return names().stream().filter(names::matches).toList();
        }
        if (!names().contains(TrailName.of(pattern))) {
            throw Labels.missing("trail", pattern, names());
        }
        return List.of(TrailName.of(pattern));
    }

    public TrailInfo info(String given) {
        String name = TrailName.of(given);
        Trail trail = site.home().trail(name);
        return new TrailInfo(
                name, files.writerOf(name), files.readersOf(name), endOf(trail), trail.sequences(), trail.sizeBytes());
    }

    /** A trail that cannot be read must not hide the rest of a listing. Its groups tell what is wrong with it. */
    static Optional<Trail.End> endOf(Trail trail) {
        try {
            trail.recover();
            return trail.end();
        } catch (ProblemException e) {
            return Optional.empty();
        }
    }

    /** Where its oldest file begins. */
    Optional<Csn> start(String name) {
        Trail trail = site.home().trail(name);
        return trail.sequences().stream()
                .findFirst()
                .map(oldest -> trail.header(oldest).wholeAfter());
    }

    /** The CSN after which a reader begins; absent if that is at the start, wherever that will be. */
    Optional<Csn> resolve(String name, Begin begin) {
        if (begin instanceof Begin.After after) {
            return Optional.of(after.csn());
        }
        Trail trail = site.home().trail(name);
        trail.recover();
        Csn end = trail.end().map(Trail.End::csn).orElse(null);
        if (begin.equals(FIRST_PLACE) || (end == null && begin instanceof Begin.Now)) {
            return Optional.empty();
        }
        if (end == null || trail.header().load()) {
            throw new Problem(
                            "BAD_POSITION",
                            "Trail " + name
                                    + (end == null ? " has no files yet." : " holds a load, which is read whole."),
                            "Give no position" + (end == null ? ", or a CSN." : "."))
                    .stop();
        }
        if (begin instanceof Begin.Place place) {
            return Optional.of(trail.csnAt(place.location()));
        }
        if (begin instanceof Begin.At at) {
            long micros = ChronoUnit.MICROS.between(Instant.EPOCH, at.time());
            Optional<Commit> first = TrailSearch.first(trail, new Csn(0), commit -> commit.timeMicros() >= micros);
            if (trail.sequences().get(0) > 0 && first.equals(TrailSearch.first(trail, new Csn(0), commit -> true))) {
                throw new Problem(
                                "BAD_POSITION",
                                "Trail " + name + " has no transaction from before " + at.time()
                                        + " left, so some after it may be purged too.",
                                "Give a later time, or a CSN.")
                        .stop();
            }
            return Optional.of(first.map(commit -> commit.csn().previous()).orElse(end));
        }
        return Optional.of(end);
    }

    /**
     * Deletes the oldest files that every reader has passed for good, and returns how many. A load's files go only all
     * together, by {@link #erase}.
     */
    public int purge(String name, Keep keep) {
        Trail trail = site.home().trail(name);
        if (trail.sequences().size() < 2 || trail.header().load()) {
            return 0;
        }
        synchronized (files) {
            Csn slowest = TrailHeader.LOAD_END;
            for (Group reader : files.readersOf(TrailName.of(name))) {
                Csn passed = runs.bookmark(reader).map(Bookmark::csn).orElse(new Csn(0));
                slowest = slowest.min(
                        reader.get(Group.REPEAT)
                                ? passed.min(reader.get(Group.BEGIN_AFTER).orElse(passed))
                                : passed);
            }
            int purged = trail.purge(slowest, Instant.now().minus(keep.age()), keep.files());
            if (purged > 0) {
                site.announce(Message.info("Purged " + Units.count(purged, "file") + " of trail " + name + "."));
            }
            return purged;
        }
    }

    /** {@code PURGE EXTTRAIL}: deletes all its files if no group uses it, and otherwise those that no reader needs. */
    public Message erase(String given) {
        String name = matching(given).get(0);
        Trail trail = site.home().trail(name);
        synchronized (files) {
            List<Group> users = new ArrayList<>(files.readersOf(name));
            files.writerOf(name)
                    .filter(writer -> writer.kind() != Group.Kind.LOAD
                            || runs.running(writer).isPresent())
                    .ifPresent(users::add);
            int count = trail.sequences().size();
            if (users.isEmpty()) {
                trail.erase();
                return site.announce(
                        Message.info("Purged all " + Units.count(count, "file") + " of trail " + name + "."));
            }
            int purged = purge(name, new Keep(Duration.ZERO, 1));
            String rest = " The rest is needed by " + Findings.list(users) + ".";
            if (purged == 0) {
                throw Runs.wrongState(
                        "No file of trail " + name + " can be purged: it is needed by " + Findings.list(users) + ".",
                        "Let its readers catch up, or delete those groups.");
            }
            return Message.info(
                    "Purged " + purged + " of " + Units.count(count, "file") + " of trail " + name + "." + rest);
        }
    }
}
