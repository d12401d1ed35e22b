package io.trailgate.engine;

import static java.util.Objects.requireNonNull;

import io.trailgate.core.Operation;
import io.trailgate.core.TableName;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.Collectors;

/** Counts a group's operations per table, for this run. */
public final class Statistics {
    /** What is counted. */
    public enum Kind {
        INSERT,
        UPDATE,
        DELETE,
        TRUNCATE,
        /** A collision that was settled by writing the row. It also counts as its own operation. */
        UPSERT,
        /** A collision that was settled by leaving the change out. It also counts as its own operation. */
        DISCARD;

        private static final Kind[] ALL = values();

        /** Its place in an array of counts, which is never stored. */
        @SuppressWarnings("EnumOrdinal")
        public int slot() {
            return ordinal();
        }

        public static Kind of(Operation operation) {
            return switch (operation) {
                case INSERT -> INSERT;
                case UPDATE -> UPDATE;
                case DELETE -> DELETE;
                case TRUNCATE -> TRUNCATE;
            };
        }
    }

    /** {@code LATEST} is the time since the last reset. */
    public enum Period {
        TOTAL,
        DAILY,
        HOURLY,
        LATEST
    }

    /** The target is a table for a Replicat, and a trail for an Extract. */
    public record Flow(TableName source, String target) {}

    /** One flow's counts over one period. */
    public record Counts(Flow flow, Instant since, Map<Kind, Long> byKind) {
        public long of(Kind kind) {
            return byKind.getOrDefault(kind, 0L);
        }

        public long operations() {
            return of(Kind.INSERT) + of(Kind.UPDATE) + of(Kind.DELETE) + of(Kind.TRUNCATE);
        }
    }

    /** One thread at a time may add to it. */
    public static final class Counter {
        private final AtomicLongArray counts = new AtomicLongArray(Kind.ALL.length);

        public void add(Kind kind, long count) {
            counts.setOpaque(kind.slot(), counts.getPlain(kind.slot()) + count);
        }

        private long get(Kind kind) {
            return counts.get(kind.slot());
        }
    }

    /** The totals at the start of a period. */
    private record Baseline(Instant since, Map<Flow, Counts> totals) {}

    private final Map<Flow, Counter> counters = new LinkedHashMap<>();
    private final Map<Period, Baseline> baselines = new EnumMap<>(Period.class);

    Statistics(Instant start) {
        EnumSet.allOf(Period.class).forEach(period -> baselines.put(period, new Baseline(start, Map.of())));
    }

    public synchronized Counter counter(Flow flow) {
        return counters.computeIfAbsent(flow, unused -> new Counter());
    }

    public synchronized List<Counts> over(Period period) {
        Baseline baseline = requireNonNull(baselines.get(period));
        List<Counts> all = new ArrayList<>();
        counters.forEach((flow, counter) -> {
            Counts before = baseline.totals().get(flow);
            Map<Kind, Long> byKind = new EnumMap<>(Kind.class);
            for (Kind kind : Kind.ALL) {
                byKind.put(kind, counter.get(kind) - (before == null ? 0 : before.of(kind)));
            }
            all.add(new Counts(flow, baseline.since(), byKind));
        });
        return all;
    }

    /** For a load that starts over. */
    public synchronized void clear() {
        counters.clear();
        baselines.replaceAll((period, baseline) -> new Baseline(baseline.since(), Map.of()));
    }

    public synchronized void resetLatest() {
        begin(Period.LATEST, Instant.now());
    }

    /** Begins a new hour or day if the clock has come to one. */
    public synchronized void turn(ZonedDateTime now) {
        Map.of(Period.HOURLY, ChronoUnit.HOURS, Period.DAILY, ChronoUnit.DAYS).forEach((period, unit) -> {
            Instant start = now.truncatedTo(unit).toInstant();
            if (start.isAfter(requireNonNull(baselines.get(period)).since())) {
                begin(period, start);
            }
        });
    }

    private void begin(Period period, Instant since) {
        baselines.put(
                period,
                new Baseline(
                        since, over(Period.TOTAL).stream().collect(Collectors.toMap(Counts::flow, counts -> counts))));
    }
}
