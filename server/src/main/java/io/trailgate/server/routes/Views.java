package io.trailgate.server.routes;

import io.trailgate.core.settings.Alias;
import io.trailgate.deployment.Deployment;
import io.trailgate.deployment.GroupInfo;
import io.trailgate.deployment.home.Bookmark;
import io.trailgate.deployment.home.Group;
import io.trailgate.engine.Statistics;
import io.trailgate.server.http.Json;
import io.trailgate.server.http.Reply;
import io.trailgate.trail.Location;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The parts that several answers have in common. */
final class Views {
    private Views() {}

    static String type(Group group) {
        return group.kind().isPath() ? "path" : group.kind().isExtract() ? "extract" : "replicat";
    }

    /** GoldenGate has no word for a group that waits, and scripts wait for {@code running}. */
    static String status(GroupInfo info) {
        return info.state().isUp() ? "running" : info.state().name().toLowerCase(Locale.ROOT);
    }

    static Object alias(Alias alias) {
        return Json.of("domain", alias.domain(), "alias", alias.name());
    }

    static Map<String, @Nullable Object> position(String trail, Location location) {
        int slash = trail.lastIndexOf('/');
        return Json.of(
                "name",
                trail.substring(slash + 1),
                "path",
                trail.substring(0, Math.max(0, slash)),
                "sequence",
                location.sequence(),
                "offset",
                location.offset());
    }

    static Map<String, @Nullable Object> written(GroupInfo.Written output) {
        return position(output.binding().trail(), output.end());
    }

    /** Its checkpoint: the time, the CSN, and for a reader of a trail the place. */
    static Map<String, @Nullable Object> read(GroupInfo info) {
        String input = info.group().get(Group.INPUT);
        Map<String, @Nullable Object> read =
                Json.of("timestamp", time(info), "csn", info.checkpoint().map(Bookmark::csn));
        if (!input.isEmpty()) {
            read.putAll(
                    position(input, info.checkpoint().map(Bookmark::location).orElse(new Location(0, 0))));
        }
        return read;
    }

    /** Never absent, since scripts format it. */
    static Instant time(GroupInfo info) {
        return info.checkpoint().stream()
                .flatMap(at -> Stream.of(at.recordTime(), at.madeAt()))
                .filter(time -> !time.equals(Instant.EPOCH))
                .findFirst()
                .or(() -> info.group().get(Group.CREATED))
                .orElse(Instant.EPOCH);
    }

    static @Nullable String lastStarted(GroupInfo info) {
        return info.group()
                .get(Group.LAST_STARTED)
                .map(time -> time.truncatedTo(ChronoUnit.MILLIS).toString())
                .orElse(null);
    }

    static long processId(GroupInfo info) {
        return info.state().isUp() ? ProcessHandle.current().pid() : 0;
    }

    /** A group never needs anything from before its checkpoint, so that is its recovery position too. */
    static Reply checkpoints(String schema, GroupInfo info) {
        Object read = read(info);
        return Reply.of(
                schema,
                "current",
                Json.of(
                        "input", List.of(Json.of("starting", read, "recovery", read, "current", read)),
                        "output",
                                info.outputs().stream()
                                        .map(output -> {
                                            Map<String, @Nullable Object> place = written(output);
                                            place.put("current", written(output));
                                            return place;
                                        })
                                        .toList()));
    }

    /** Per table, for the group's latest run. */
    static List<Object> statistics(Deployment deployment, Group group, Statistics.Period period) {
        return deployment.groups().latestRun(group).stream()
                .flatMap(run -> run.meter().statistics().over(period).stream())
                .<Object>map(counts -> Json.of(
                        "since",
                        counts.since(),
                        "sourceTable",
                        counts.flow().source().toString(),
                        "targetTable",
                        group.kind() == Group.Kind.REPLICAT
                                ? counts.flow().target()
                                : counts.flow().source().toString(),
                        "operations",
                        Optional.of(Stream.of(Statistics.Kind.values())
                                        .map(kind -> Json.of(
                                                "operation",
                                                kind.name().toLowerCase(Locale.ROOT) + "s",
                                                "count",
                                                counts.of(kind)))
                                        .toList())
                                .filter(all -> counts.operations() > 0)))
                .toList();
    }
}
