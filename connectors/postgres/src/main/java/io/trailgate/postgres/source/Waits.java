package io.trailgate.postgres.source;

import io.trailgate.core.Background;
import io.trailgate.core.StopSignal;
import io.trailgate.postgres.session.Endpoint;
import io.trailgate.postgres.session.Session;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Says whom the making of a slot is waiting for, since one forgotten transaction can hold it up for ever. */
final class Waits {
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private static final String BLOCKERS = """
            SELECT format('process %s (user %s, application "%s", in a transaction since %s)',
                          pid, usename, application_name, coalesce(date_trunc('second', xact_start)::text, 'unknown'))
            FROM pg_stat_activity WHERE pid = ANY (pg_blocking_pids(?))
            UNION ALL
            SELECT format('prepared transaction %L', gid) FROM pg_prepared_xacts p
            WHERE EXISTS (SELECT FROM pg_locks WHERE pid = ? AND NOT granted AND transactionid = p.transaction)
            """;

    private Waits() {}

    static <T> T explained(Endpoint endpoint, Session waiting, Consumer<String> report, Supplier<T> work) {
        int process = Integer.parseInt(waiting.value("SELECT pg_backend_pid()"));
        StopSignal done = new StopSignal();
        Background explainer = new Background("wait explainer", () -> {
            Set<String> told = new HashSet<>();
            while (!done.await(PATIENCE)) {
                try (Session session = endpoint.open()) {
                    session.values(BLOCKERS, process, process).stream()
                            .filter(told::add)
                            .forEach(blocker -> report.accept("Waiting for the source's " + blocker + " to end."));
                }
            }
        });
        try {
            return work.get();
        } finally {
            done.raise();
            explainer.awaitEnd(PATIENCE);
        }
    }
}
