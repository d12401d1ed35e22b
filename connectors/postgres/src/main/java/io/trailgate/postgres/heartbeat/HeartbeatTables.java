package io.trailgate.postgres.heartbeat;

import io.trailgate.core.Heartbeat;
import io.trailgate.core.Problem;
import io.trailgate.core.TableName;
import io.trailgate.core.connector.Upkeep.HeartbeatSample;
import io.trailgate.core.connector.Upkeep.Heartbeats;
import io.trailgate.postgres.catalog.Catalog;
import io.trailgate.postgres.catalog.OwnObjects;
import io.trailgate.postgres.session.Session;
import io.trailgate.postgres.session.Sql;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A database's one set of heartbeat tables. The seed's comment holds the settings, so one query finds both. */
public final class HeartbeatTables {
    private static final String SEED = "gg_heartbeat_seed";
    private static final List<String> TABLES = List.of(SEED, "gg_heartbeat", "gg_heartbeat_history");
    private static final List<String> VIEWS = List.of("gg_lag", "gg_lag_history");
    private static final Duration LONGEST = Duration.ofDays(36_500);

    private static final String SETTINGS = OwnObjects.COMMENT
            + "heartbeats, format 1, frequency %s ms, retention %s ms, purge frequency %s ms, target only %s";

    /** We write to what this finds, so a look-alike of a role with few rights must not count: it could have triggers. */
    private static final String FIND = """
            SELECT nspname, %s AND NOT current_setting('transaction_read_only')::boolean,
                   s[1]::int8, s[2]::int8, s[3]::int8, s[4]::boolean
            FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace,
                 regexp_match(obj_description(c.oid, 'pg_class'), ?) s
            WHERE relname = 'gg_heartbeat_seed' AND relpersistence = 'p' AND s IS NOT NULL
              AND (pg_has_role(relowner, current_user, 'MEMBER')
                   OR has_database_privilege(relowner, current_database(), 'CREATE'))
            ORDER BY c.oid LIMIT 1
            """.formatted(Catalog.WRITABLE);

    private static final String CREATION = """
            CREATE TABLE %1$s.gg_heartbeat_seed (outgoing_extract text PRIMARY KEY, heartbeat_timestamp timestamptz NOT NULL);
            CREATE TABLE %1$s.gg_heartbeat (
              incoming_extract text, incoming_replicat text, heartbeat_timestamp timestamptz NOT NULL,
              incoming_extract_ts timestamptz NOT NULL, heartbeat_received_ts timestamptz NOT NULL,
              PRIMARY KEY (incoming_extract, incoming_replicat));
            CREATE TABLE %1$s.gg_heartbeat_history (
              LIKE %1$s.gg_heartbeat, PRIMARY KEY (heartbeat_received_ts, incoming_replicat, incoming_extract));
            CREATE VIEW %1$s.gg_lag AS %2$s FROM %1$s.gg_heartbeat;
            CREATE VIEW %1$s.gg_lag_history AS %2$s FROM %1$s.gg_heartbeat_history
            """;

    private static final String LAG = """
            SELECT heartbeat_received_ts, incoming_extract || ' ==> ' || incoming_replicat AS incoming_path,
                   extract(epoch FROM heartbeat_received_ts - heartbeat_timestamp) AS incoming_lag,
                   extract(epoch FROM clock_timestamp() - heartbeat_timestamp) AS incoming_heartbeat_age
            """;

    /** Where the tables are, as an identifier in SQL, and whether this session may write to them. */
    record Found(String schema, boolean writable, Heartbeats settings) {}

    private final Session session;
    private final OwnObjects own;

    public HeartbeatTables(Session session) {
        this.session = session;
        own = new OwnObjects(session);
    }

    Optional<Found> find() {
        String number = "([0-9]{1,13})";
        return session
                .query(
                        FIND,
                        row -> new Found(
                                Sql.name(row.getString(1)),
                                row.getBoolean(2),
                                new Heartbeats(
                                        Duration.ofMillis(row.getLong(3)),
                                        Duration.ofMillis(row.getLong(4)),
                                        Duration.ofMillis(row.getLong(5)),
                                        row.getBoolean(6))),
                        SETTINGS.formatted(number, number, number, "(true|false)"))
                .stream()
                .findFirst();
    }

    public Optional<Heartbeats> settings() {
        return find().map(Found::settings);
    }

    public void set(@Nullable String schema, Heartbeats settings) {
        if (Stream.of(settings.frequency(), settings.retention(), settings.purgeFrequency())
                .anyMatch(time -> time.isNegative() || time.compareTo(LONGEST) > 0)) {
            throw new Problem(
                            "BAD_VALUE",
                            "A heartbeat's frequency or retention is out of range.",
                            "Give times from 0 to " + LONGEST.toDays() + " days.")
                    .stop();
        }
        String comment = SETTINGS.formatted(
                settings.frequency().toMillis(),
                settings.retention().toMillis(),
                settings.purgeFrequency().toMillis(),
                settings.targetOnly());
        own.change(() -> {
            String place = find().map(Found::schema)
                    .orElseGet(() -> create(Objects.requireNonNullElse(schema, Catalog.OWN_SCHEMA)));
            comment("TABLE", place, SEED, comment);
        });
    }

    private String create(String schema) {
        String place = Sql.name(schema);
        Stream.concat(TABLES.stream(), VIEWS.stream()).forEach(name -> own.requireFree(new TableName(schema, name)));
        own.provide(new TableName(schema, SEED), CREATION.formatted(place, LAG), "TARGET_PRIVILEGE");
        TABLES.forEach(table -> comment("TABLE", place, table, OwnObjects.COMMENT + "heartbeats."));
        VIEWS.forEach(view -> comment("VIEW", place, view, OwnObjects.COMMENT + "lag in seconds."));
        return place;
    }

    private void comment(String kind, String place, String name, String text) {
        session.execute("COMMENT ON " + kind + " " + place + "." + name + " IS " + Sql.literal(text));
    }

    public List<HeartbeatSample> samples() {
        return find().map(found -> session.query(
                        "SELECT incoming_extract, " + micros("heartbeat_timestamp") + ", "
                                + micros("incoming_extract_ts")
                                + ", incoming_replicat, " + micros("heartbeat_received_ts") + " FROM " + found.schema()
                                + ".gg_heartbeat ORDER BY 4, 1",
                        row -> new HeartbeatSample(
                                new Heartbeat(row.getString(1), row.getLong(2), row.getLong(3)),
                                row.getString(4),
                                row.getLong(5))))
                .orElse(List.of());
    }

    static String micros(String column) {
        return "(extract(epoch FROM " + column + ") * 1000000)::int8";
    }

    /** The history stays until its retention ends. */
    public void deleteSamples(String group) {
        find().map(Found::schema).ifPresent(place -> {
            session.update("DELETE FROM " + place + "." + SEED + " WHERE upper(outgoing_extract) = upper(?)", group);
            session.update(
                    "DELETE FROM " + place
                            + ".gg_heartbeat WHERE upper(?) IN (upper(incoming_extract), upper(incoming_replicat))",
                    group);
        });
    }

    /** Without CASCADE, so that nothing of anyone else's goes with them. */
    public void drop() {
        own.change(() -> find().map(Found::schema).ifPresent(place -> {
            VIEWS.forEach(view -> session.execute("DROP VIEW IF EXISTS " + place + "." + view));
            TABLES.forEach(table -> session.execute("DROP TABLE IF EXISTS " + place + "." + table));
            own.dropSchemaIfEmpty();
        }));
    }
}
