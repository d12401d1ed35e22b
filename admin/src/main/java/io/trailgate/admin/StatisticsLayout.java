package io.trailgate.admin;

import io.trailgate.core.TableName;
import io.trailgate.core.settings.TablePattern;
import io.trailgate.deployment.home.Group;
import io.trailgate.engine.Statistics;
import io.trailgate.language.Names;
import io.trailgate.language.command.Command;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
/** {@code STATS}: a block for each table and period. */
record StatisticsLayout(Job job, Group group) {
    void show(Statistics statistics) {
        Command command = job.command();
        List<TablePattern> tables = command.oneOf("TABLE", "TOTALSONLY").flatMap(command::tables).orElse(List.of(TablePattern.ALL));
        List<Statistics.Period> asked = Stream.of(Statistics.Period.values()).filter(period -> command.has(period.name())).toList();
        Map<String, Map<Statistics.Period, Statistics.Counts>> blocks = new LinkedHashMap<>();
        for (Statistics.Period period : asked.isEmpty() ? List.of(Statistics.Period.values()) : asked) {
            for (Statistics.Counts counts : statistics.over(period)) {
                if (selects(tables, counts.flow())) {
                    blocks.computeIfAbsent(heading(counts.flow()), unused -> new LinkedHashMap<>()).merge(period, counts, StatisticsLayout::sum);
                }
            }
        }
        job.line("\nStart of statistics at " + Text.seconds(Instant.now()) + ".");
        if (blocks.isEmpty()) {
            job.line("\nNo database operations have been performed.");
        }
        blocks.forEach((heading, periods) -> {
            job.line("\n" + heading);
            periods.forEach(this::block);
        });
        job.line("\nEnd of statistics.");
        if (command.has("RESET")) {
            statistics.resetLatest();
        }
    }

    private boolean selects(List<TablePattern> tables, Statistics.Flow flow) {
        List<TableName> names = new ArrayList<>(List.of(flow.source()));
        if (group.kind() == Group.Kind.REPLICAT && job.command().has("TABLE", "TOTALSONLY")) {
            TablePattern target = Names.tables("a target", flow.target()).get(0);
            names.add(new TableName(target.schema().text(), target.table().text()));
        }
        return tables.stream().anyMatch(pattern -> names.stream().anyMatch(pattern::matches));
    }

    private String heading(Statistics.Flow flow) {
        boolean applies = group.kind() == Group.Kind.REPLICAT;
        return (applies ? "" : "Output to " + flow.target() + ":\n")
                + (job.command().has("TOTALSONLY") ? "Cumulative totals for specified table(s):"
                        : applies ? "Replicating from " + flow.source() + " to " + flow.target() + ":"
                        : "Extracting from " + flow.source() + " to " + flow.source() + ":");
    }

    private static Statistics.Counts sum(Statistics.Counts a, Statistics.Counts b) {
        return new Statistics.Counts(a.flow(), a.since(), Stream.of(Statistics.Kind.values()).collect(Collectors.toMap(kind -> kind, kind -> a.of(kind) + b.of(kind))));
    }

    private void block(Statistics.Period period, Statistics.Counts counts) {
        job.line("\n*** " + period.name().charAt(0) + period.name().substring(1).toLowerCase(Locale.ROOT) + " statistics since " + Text.seconds(counts.since()) + " ***");
        if (counts.operations() == 0) {
            job.line("    No database operations have been performed.");
            return;
        }
        for (Statistics.Kind kind : Statistics.Kind.values()) {
            if (kind != Statistics.Kind.TRUNCATE || counts.of(kind) > 0) {
                figure(kind.name().toLowerCase(Locale.ROOT) + "s", counts.of(kind), counts.since());
            }
        }
        figure("operations", counts.operations(), counts.since());
    }

    private void figure(String what, long count, Instant since) {
        Optional<Duration> unit = job.command().unit("REPORTRATE");
        double factor = unit.map(per -> (double) per.toMillis() / Math.max(1, Duration.between(since, Instant.now()).toMillis())).orElse(1.0);
        String per = unit.map(each -> each.toDays() > 0 ? "/day" : each.toHours() > 0 ? "/hour" : each.toMinutes() > 0 ? "/minute" : "/second").orElse("");
        job.line(Text.format("    %-30s %16.2f", "Total " + what + per, count * factor));
    }
}
