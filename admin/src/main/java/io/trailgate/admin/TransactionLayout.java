package io.trailgate.admin;

import io.trailgate.core.connector.Upkeep;
import io.trailgate.deployment.home.Group;
import io.trailgate.language.command.Command;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
/** {@code SHOWTRANS}: the source's open and prepared transactions, oldest first. */
record TransactionLayout(Job job, Group extract) {
    void show() {
        Command command = job.command();
        command.onlyWith(extract.kind() == Group.Kind.EXTRACT, "an Extract that captures", "SHOWTRANS");
        command.oneOf("COUNT", "ALL");
        Instant latest = command.duration("DURATION").map(Instant.now()::minus).orElse(Instant.MAX);
        List<Upkeep.OpenTransaction> open = job.deployment().extracts().sourceState(extract).open().stream()
                .filter(each -> command.text("SHOWTRANS").map(each.xid()::equals).orElse(true) && !each.began().isAfter(latest))
                .limit(command.number("COUNT", 1).orElse(Integer.MAX_VALUE)).toList();
        if (open.isEmpty()) {
            job.line("No transactions found.");
            return;
        }
        List<String> labels = List.of("XID", "Extract", "Start Time", "Age", "Status", "Owner", "Session");
        if (command.has("TABULAR")) {
            row(labels);
            job.line("-".repeat(100));
            open.forEach(each -> row(cells(each)));
            return;
        }
        for (Upkeep.OpenTransaction each : open) {
            job.line("-".repeat(60));
            List<String> cells = cells(each);
            for (int i = 0; i < labels.size(); i++) {
                job.line(Text.pad(labels.get(i) + ":", 22) + cells.get(i));
            }
        }
    }

    private List<String> cells(Upkeep.OpenTransaction open) {
        return List.of(open.xid(), extract.name(), Text.time(open.began(), "uuuu-MM-dd:HH:mm:ss"),
                Text.clock(Duration.between(open.began(), Instant.now()).abs()), open.prepared() ? "Prepared" : "Running", open.owner(), open.session());
    }

    private void row(List<String> cells) { job.line(Text.format("%-12s %-9s %-20s %-9s %-9s %-14s %s", cells.toArray())); }
}
