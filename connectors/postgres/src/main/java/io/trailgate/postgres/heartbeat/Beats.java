package io.trailgate.postgres.heartbeat;

import io.trailgate.core.Heartbeat;
import io.trailgate.core.ProblemException;
import io.trailgate.postgres.heartbeat.HeartbeatTables.Found;
import io.trailgate.postgres.session.Failures;
import io.trailgate.postgres.session.Session;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** Makes and records heartbeats. The tables are looked up each time, since they come and go while groups run. */
public final class Beats {
    /** A beat that is not due writes nothing, and one that is waits for no standby. */
    private static final String MAKE = """
            INSERT INTO %1$s.gg_heartbeat_seed SELECT ?, now() FROM set_config('synchronous_commit', 'local', true)
            WHERE NOT EXISTS (SELECT FROM %1$s.gg_heartbeat_seed WHERE outgoing_extract = ?
                                AND abs(extract(epoch FROM now() - heartbeat_timestamp)) * 1000 < ?)
            ON CONFLICT (outgoing_extract) DO UPDATE SET heartbeat_timestamp = excluded.heartbeat_timestamp
            RETURNING %2$s
            """;

    /** The history is purged once its oldest row is overdue by the purge frequency, which needs no record of purges. */
    private static final String RECORD = """
            WITH latest AS (
              INSERT INTO %1$s.gg_heartbeat
              VALUES (?, ?, timestamptz 'epoch' + ? * interval '1 us', timestamptz 'epoch' + ? * interval '1 us',
                      clock_timestamp())
              ON CONFLICT (incoming_extract, incoming_replicat) DO UPDATE
              SET heartbeat_timestamp = excluded.heartbeat_timestamp, incoming_extract_ts = excluded.incoming_extract_ts,
                  heartbeat_received_ts = excluded.heartbeat_received_ts
              RETURNING *),
            purged AS (
              DELETE FROM %1$s.gg_heartbeat_history
              WHERE (SELECT min(heartbeat_received_ts) FROM %1$s.gg_heartbeat_history)
                      < statement_timestamp() - ? * interval '1 ms'
                AND ctid = ANY (ARRAY(SELECT ctid FROM %1$s.gg_heartbeat_history
                                      WHERE heartbeat_received_ts < statement_timestamp() - ? * interval '1 ms'
                                      FOR UPDATE SKIP LOCKED)))
            INSERT INTO %1$s.gg_heartbeat_history SELECT * FROM latest ON CONFLICT DO NOTHING
            """;

    private Beats() {}

    /** Outside a transaction. */
    public static OptionalLong make(Session session, String extract) {
        Found found = new HeartbeatTables(session).find().orElse(null);
        if (found == null || !found.writable() || found.settings().targetOnly()) {
            return OptionalLong.empty();
        }
        try {
            return session
                    .query(
                            MAKE.formatted(found.schema(), HeartbeatTables.micros("heartbeat_timestamp")),
                            row -> row.getLong(1),
                            extract,
                            extract,
                            found.settings().frequency().toMillis())
                    .stream()
                    .mapToLong(Long::longValue)
                    .findFirst();
        } catch (ProblemException e) {
            requireOutOfReach(e);
            return OptionalLong.empty();
        }
    }

    /** Within a transaction. */
    public static void record(Session session, String replicat, Heartbeat heartbeat) {
        Found found = new HeartbeatTables(session).find().orElse(null);
        if (found == null || !found.writable()) {
            return;
        }
        long retention = found.settings().retention().toMillis();
        session.execute("SAVEPOINT heartbeat");
        try {
            session.update(
                    RECORD.formatted(found.schema()),
                    heartbeat.extract(),
                    replicat,
                    heartbeat.sourceMicros(),
                    heartbeat.extractMicros(),
                    retention + found.settings().purgeFrequency().toMillis(),
                    retention);
            session.execute("RELEASE heartbeat");
        } catch (ProblemException e) {
            requireOutOfReach(e);
            session.execute("ROLLBACK TO heartbeat; RELEASE heartbeat");
        }
    }

    /** A table or its schema is gone, is being dropped (a deadlock), or is closed to the role. */
    private static void requireOutOfReach(ProblemException failure) {
        if (Stream.of("42P01", "3F000", "40P01", "42501").noneMatch(state -> Failures.is(failure, state))) {
            throw failure;
        }
    }
}
