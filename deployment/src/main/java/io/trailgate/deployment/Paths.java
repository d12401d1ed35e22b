package io.trailgate.deployment;

import io.trailgate.core.Problem;
import io.trailgate.core.settings.Alias;
import io.trailgate.core.settings.TablePattern;
import io.trailgate.deployment.home.Begin;
import io.trailgate.deployment.home.Binding;
import io.trailgate.deployment.home.Group;
import io.trailgate.deployment.home.GroupFiles;
import io.trailgate.deployment.home.Labels;
import io.trailgate.deployment.work.Call;
import io.trailgate.deployment.work.PathUri;
import io.trailgate.deployment.work.ReceiveWork;
import io.trailgate.deployment.work.SendWork;
import io.trailgate.deployment.work.Site;
import io.trailgate.transport.Link;
import io.trailgate.transport.Shipping;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds and changes distribution paths, and answers those that another deployment dials. */
public final class Paths {
    /**
     * What a user says of a path. Its {@code trail://} end is the one in this deployment, and the other is dialled.
     *
     * @param login a user of the other deployment, unless its URI names one
     * @param tables none for all
     */
    public record Definition(
            String sourceUri,
            String targetUri,
            Optional<Alias> login,
            List<TablePattern> tables,
            List<TablePattern> excluded,
            boolean compress) {
        public static Definition of(Group path) {
            return new Definition(
                    path.get(Group.SOURCE_URI),
                    path.get(Group.TARGET_URI),
                    path.get(Group.LOGIN),
                    path.get(Group.TABLES),
                    path.get(Group.EXCLUDED),
                    path.get(Group.COMPRESS));
        }
    }

    private final Site site;
    private final GroupFiles files;
    private final Runs runs;
    private final Trails trails;

    Paths(Site site, Runs runs, Trails trails) {
        this.site = site;
        this.runs = runs;
        this.trails = trails;
        files = site.home().groups();
    }

    /**
     * Adds a {@code DISTPATH}, which dials its target, or a {@code RECVPATH}, which dials its source.
     *
     * @param begin where a target trail that does not exist yet begins; null for the source trail's oldest file
     */
    public Group add(Group.Kind kind, String name, Definition definition, @Nullable Begin begin) {
        Group path = defined(Group.create(kind, Labels.plain("path", name)), definition);
        return files.add(begin == null ? path : positioned(path, begin));
    }

    public Group alter(Group path, Definition definition, @Nullable Begin begin) {
        if (path.isPassive()) {
            throw Runs.wrongState(path + " is defined in the deployment that dials it.", "Change it there.");
        }
        return runs.whileStopped(
                path,
                stopped -> files.update(stopped, now -> {
                    Group changed = defined(now, definition);
                    boolean sameEnds = changed.get(Group.INPUT).equals(now.get(Group.INPUT))
                            && changed.get(Group.OUTPUTS).equals(now.get(Group.OUTPUTS));
                    return (begin == null ? changed : positioned(changed, begin))
                            .with(Group.BOOKMARK, sameEnds ? now.get(Group.BOOKMARK) : Optional.empty());
                }));
    }

    private Group defined(Group path, Definition definition) {
        PathUri source = PathUri.parse(definition.sourceUri());
        PathUri target = PathUri.parse(definition.targetUri());
        boolean sends = path.kind() == Group.Kind.DISTPATH;
        if (!(sends ? target : source).isRemote()) {
            throw new Problem(
                            "BAD_URL",
                            "The " + (sends ? "target" : "source") + " of " + path + " must be a ws:// or wss:// URI.",
                            "Name the other deployment there.")
                    .stop();
        }
        return path.with(Group.SOURCE_URI, definition.sourceUri().strip())
                .with(Group.TARGET_URI, definition.targetUri().strip())
                .with(Group.INPUT, sends ? source.trail() : "")
                .with(Group.OUTPUTS, List.of(new Binding(target.trail(), sends, Binding.DEFAULT_MEGABYTES)))
                .with(Group.LOGIN, definition.login())
                .with(Group.TABLES, definition.tables())
                .with(Group.EXCLUDED, definition.excluded())
                .with(Group.COMPRESS, definition.compress());
    }

    private Group positioned(Group path, Begin begin) {
        if (path.kind() == Group.Kind.DISTPATH) {
            return path.with(Group.BEGIN_AFTER, trails.resolve(path.get(Group.INPUT), begin));
        }
        if (!(begin instanceof Begin.After) && !begin.equals(Trails.FIRST_PLACE)) {
            throw new Problem(
                            "BAD_POSITION",
                            "The source trail of " + path + " lies in another deployment.",
                            "Give a CSN, or no position.")
                    .stop();
        }
        return path.with(
                Group.BEGIN_AFTER, begin instanceof Begin.After after ? Optional.of(after.csn()) : Optional.empty());
    }

    /**
     * Answers a call before its WebSocket opens: refuses it, or returns what takes the link. The passive end appears as
     * a path of its own, so that it shows in listings, owns the trail that it writes and holds back the purge of the one
     * that it reads.
     *
     * @param kind {@code RECVPATH} if this deployment is to receive
     */
    public Consumer<Link> answer(Group.Kind kind, Call call) {
        Group end = kind == Group.Kind.RECVPATH ? receivingEnd(call) : sendingEnd(call);
        requireWanted(end);
        return link -> runs.exclusively(end, now -> {
            // It may have been stopped while the WebSocket opened.
            requireWanted(now);
            // The caller has given up its last link, even if the network has not told us yet.
            runs.running(now).ifPresent(run -> {
                run.stop();
                run.awaitEnd(Duration.ofSeconds(20));
            });
            return runs.launch(
                    now,
                    group -> kind == Group.Kind.RECVPATH
                            ? ReceiveWork.passive(site, group, link)
                            : SendWork.passive(site, group, link));
        });
    }

    private static void requireWanted(Group end) {
        if (!end.get(Group.WANTED)) {
            throw Runs.wrongState(end + " is stopped in the deployment that was dialled.", "Start it there.");
        }
    }

    private Group receivingEnd(Call call) {
        synchronized (files) {
            Optional<Group> writer = files.writerOf(call.trail());
            if (writer.isEmpty()) {
                return files.add(passive(Group.Kind.RECVPATH, call)
                        .with(Group.OUTPUTS, List.of(new Binding(call.trail(), false, Binding.DEFAULT_MEGABYTES))));
            }
            Group end = writer.get();
            if (!end.isPassive()
                    || (!end.get(Group.PEER).equals(call.peer())
                            && runs.running(end).isPresent())) {
                throw new Problem(
                                "TRAIL_TAKEN",
                                end + " writes trail " + call.trail() + " in the deployment that was dialled.",
                                "Give the path another target trail.")
                        .stop();
            }
            return files.set(end, Group.PEER, call.peer());
        }
    }

    private Group sendingEnd(Call call) {
        synchronized (files) {
            Group end = files.all().stream()
                    .filter(group -> group.kind() == Group.Kind.DISTPATH
                            && group.get(Group.PEER).equals(call.peer()))
                    .findFirst()
                    .orElseGet(() -> files.add(passive(Group.Kind.DISTPATH, call)));
            Shipping shipping = call.shipping();
            return files.update(
                    end,
                    now -> now.with(Group.INPUT, call.trail())
                            .with(Group.TABLES, shipping.tables().included())
                            .with(Group.EXCLUDED, shipping.tables().excluded())
                            .with(Group.COMPRESS, shipping.compress())
                            .with(Group.BEGIN_AFTER, Optional.ofNullable(shipping.after())));
        }
    }

    private Group passive(Group.Kind kind, Call call) {
        String name = Stream.iterate(1, n -> n + 1)
                .map(n -> n == 1 ? call.path() : call.path() + "-" + n)
                .filter(candidate -> files.namesake(kind, candidate).isEmpty())
                .findFirst()
                .orElseThrow();
        return Group.create(kind, name).with(Group.PEER, call.peer()).with(Group.WANTED, true);
    }
}
