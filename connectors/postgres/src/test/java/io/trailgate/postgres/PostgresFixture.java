package io.trailgate.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trailgate.core.Bytes;
import io.trailgate.core.Column;
import io.trailgate.core.DatabaseUrl;
import io.trailgate.core.PortableType;
import io.trailgate.core.TableName;
import io.trailgate.core.connector.Connector;
import io.trailgate.testkit.Servers;
import io.trailgate.testkit.TestDatabase;
import io.trailgate.testkit.contract.Fixture;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** PostgreSQL for the connector contract. */
final class PostgresFixture implements Fixture {
    private static final String FOOTPRINT = """
            SELECT 'schema ' || nspname FROM pg_namespace
            UNION ALL SELECT concat_ws(' ', oid::regclass, relreplident, relacl, reloptions) FROM pg_class WHERE oid >= 16384
            UNION ALL SELECT 'function ' || proname FROM pg_proc WHERE oid >= 16384
            UNION ALL SELECT 'trigger ' || tgname FROM pg_trigger
            UNION ALL SELECT 'event trigger ' || evtname FROM pg_event_trigger
            UNION ALL SELECT 'comment ' || description FROM pg_description WHERE objoid >= 16384
            UNION ALL SELECT 'publication ' || pubname FROM pg_publication
            UNION ALL SELECT 'slot ' || slot_name FROM pg_replication_slots WHERE database = current_database()
            ORDER BY 1
            """;

    private record Postgres(TestDatabase database) implements Database {
        @Override
        public DatabaseUrl url() {
            return DatabaseUrl.parse(database.url());
        }

        @Override
        public Connection connect() throws SQLException {
            return database.connect();
        }

        @Override
        public TableName table(String name) {
            return new TableName("public", name);
        }

        @Override
        public List<String> footprint() {
            return database.rows(FOOTPRINT);
        }

        @Override
        public void loseLog(String capture) {
            database.execute("SELECT pg_replication_slot_advance('" + capture + "', pg_current_wal_lsn())");
        }
    }

    @Override
    public Connector connector() {
        return new PostgresConnector();
    }

    @Override
    public Database newSource() {
        return new Postgres(TestDatabase.create(Servers.source()));
    }

    @Override
    public Database newTarget() {
        return new Postgres(TestDatabase.create(Servers.target()));
    }

    @Override
    public String largeTextType() {
        return "text";
    }

    @Override
    public String decode(Column column, byte[] value) {
        return column.type() == PortableType.INTEGER
                ? Integer.toString(Bytes.intAt(value, 0))
                : new String(value, UTF_8);
    }
}
