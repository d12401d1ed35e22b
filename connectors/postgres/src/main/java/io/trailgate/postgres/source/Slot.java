package io.trailgate.postgres.source;

import io.trailgate.core.Csn;
import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import io.trailgate.core.Units;
import io.trailgate.core.connector.Source;
import io.trailgate.postgres.session.Session;
import org.jspecify.annotations.Nullable;

/** A capture's logical replication slot. */
final class Slot {
    private record Standing(@Nullable String confirmed, boolean lost) {}

    private final Session session;
    private final String name;

    Slot(Session session, String name) {
        this.session = session;
        this.name = name;
    }

    /** Waits for the transactions that are running, and returns the position after which all commits are kept. */
    Csn create() {
        String failover = session.version() >= 17 ? ", failover => true" : "";
        return Csn.parse(session.value(
                "SELECT lsn FROM pg_create_logical_replication_slot(?::name, 'pgoutput'" + failover + ")", name));
    }

    /** Waits for the transactions that are running, prepared ones too, by making a slot and dropping it. */
    static void outwaitTransactions(Session session) {
        session.values("SELECT pg_drop_replication_slot(slot_name) FROM pg_create_logical_replication_slot("
                + "('trailgate_wait_' || pg_backend_pid())::name, 'pgoutput', true)");
    }

    /** Tells whether there was one. Whoever holds it is a leftover of our own. */
    boolean drop() {
        session.values(
                "SELECT pg_terminate_backend(active_pid, 5000) FROM pg_replication_slots WHERE slot_name = ? AND active",
                name);
        return !session.values(
                        "SELECT pg_drop_replication_slot(slot_name) FROM pg_replication_slots WHERE slot_name = ?",
                        name)
                .isEmpty();
    }

    /** The server would start at the slot's position without a word, even if that lies beyond ours. */
    void requireHolds(Csn after) {
        Standing slot = session.query("""
                        SELECT confirmed_flush_lsn, wal_status = 'lost' OR to_jsonb(s) ->> 'invalidation_reason' IS NOT NULL
                        FROM pg_replication_slots s WHERE slot_name = ? AND database = current_database()
                        """, row -> new Standing(row.getString(1), row.getBoolean(2)), name).stream()
                .findFirst()
                .orElseThrow(() -> gone(after, "is missing. It was dropped, or did not follow a failover"));
        if (slot.lost()) {
            throw gone(after, "was invalidated by the server, for example by max_slot_wal_keep_size");
        }
        if (slot.confirmed() == null || Csn.parse(slot.confirmed()).isAfter(after)) {
            throw gone(
                    after,
                    "has moved on to " + slot.confirmed()
                            + ". It was re-created or read by someone else, or the trail has lost its end");
        }
    }

    private ProblemException gone(Csn after, String why) {
        return new Problem(
                        "LOG_LOST",
                        "The source's changes after CSN " + after + " can no longer be read: replication slot " + name
                                + " " + why + ".",
                        Problem.START_OVER)
                .stop();
    }

    Source.LogState state() {
        return session.query(
                        """
                        SELECT now.lsn, coalesce(now.lsn - s.restart_lsn, 0)::bigint, s.safe_wal_size,
                               s.slot_name IS NULL OR s.wal_status = 'lost'
                        FROM pg_current_wal_lsn() now (lsn) LEFT JOIN pg_replication_slots s ON s.slot_name = ?
                        """,
                        row -> {
                            long retained = row.getLong(2);
                            long left = row.getObject(3) == null ? Long.MAX_VALUE : row.getLong(3);
                            return new Source.LogState(
                                    Csn.parse(row.getString(1)), retained, warning(row.getBoolean(4), retained, left));
                        },
                        name)
                .get(0);
    }

    private String warning(boolean lost, long retained, long left) {
        if (lost) {
            return "Replication slot " + name + " is lost.";
        }
        if (left < retained) {
            return "The source keeps " + Units.bytes(retained) + " of log for slot " + name + ", and gives it up after "
                    + Units.bytes(Math.max(0, left)) + " more. Keep Trailgate running, end old transactions, or raise"
                    + " max_slot_wal_keep_size.";
        }
        return "";
    }
}
