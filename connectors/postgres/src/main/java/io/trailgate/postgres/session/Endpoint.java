package io.trailgate.postgres.session;

import static java.util.Objects.requireNonNull;

import io.trailgate.core.DatabaseUrl;
import io.trailgate.core.Problem;
import io.trailgate.core.StopSignal;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.postgresql.Driver;

/** A database's address, and the signal that closes all connections to it. */
public record Endpoint(DatabaseUrl url, StopSignal stop) {
    private static final int OLDEST_VERSION = 14;

    /** Values must read and print alike on every connection, and no timeout of the server's may end a long load. */
    private static final String SETTINGS = """
            SET search_path = ''; SET standard_conforming_strings = on; SET quote_all_identifiers = off;
            SET DateStyle = 'ISO, MDY'; SET IntervalStyle = postgres; SET TimeZone = 'UTC'; SET extra_float_digits = 3;
            SET bytea_output = hex; SET lc_monetary = 'C'; SET xmloption = content; SET array_nulls = on;
            SET row_security = off; SET jit = off; SET client_min_messages = warning;
            SET default_transaction_isolation = 'read committed';
            SET statement_timeout = 0; SET lock_timeout = 0;
            SET idle_in_transaction_session_timeout = 0; SET idle_session_timeout = 0;
            SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 10; SET tcp_keepalives_count = 3
            """;

    /** Its warnings would reach the terminal, and repeat what its failures say. Held, or the level is forgotten. */
    private static final Logger DRIVER_LOG = Logger.getLogger("org.postgresql");

    static {
        DRIVER_LOG.setLevel(Level.OFF);
    }

    public Session open() {
        return open("trailgate");
    }

    /** The name shows in {@code pg_stat_activity}. */
    public Session open(String applicationName) {
        Session session = connect(applicationName, Map.of());
        return prepared(session, () -> refusePooler(session));
    }

    /** A connection that speaks the replication protocol. */
    public Session openReplication() {
        return prepared(connect("trailgate", Map.of("replication", "database", "preferQueryMode", "simple")), () -> {});
    }

    private Session prepared(Session session, Runnable check) {
        try {
            if (session.version() < OLDEST_VERSION) {
                throw new Problem(
                                "SERVER_TOO_OLD",
                                url + " runs PostgreSQL " + session.version() + ".",
                                "Trailgate needs PostgreSQL " + OLDEST_VERSION + " or later on both sides.")
                        .stop();
            }
            check.run();
            session.execute(SETTINGS + (session.version() >= 17 ? "; SET transaction_timeout = 0" : ""));
            // Ends a long statement once we are gone. Some operating systems cannot, and refuse the value.
            session.tryExecute("SET client_connection_check_interval = '1s'", "22023");
            return session;
        } catch (RuntimeException e) {
            session.close();
            throw e;
        }
    }

    /** Runs before any SET, which would otherwise stay behind in sessions that the application shares. */
    private void refusePooler(Session session) {
        String backend = "SELECT pg_catalog.pg_backend_pid()";
        String first = session.value(backend);
        if (first.equals(Integer.toString(session.driver().getBackendPID()))) {
            return;
        }
        // Something stands in between. That is fine as long as it keeps one server session for each of ours.
        try (Session other = connect("trailgate", Map.of())) {
            other.begin();
            if (other.value(backend).equals(first) || !session.value(backend).equals(first)) {
                throw new Problem(
                                "TRANSACTION_POOLER",
                                url + " is a transaction pooler. It hands each transaction another server session,"
                                        + " but snapshots, settings and replication slots belong to one session.",
                                "Use the database server's own host and port.")
                        .stop();
            }
        }
    }

    private Session connect(String applicationName, Map<String, String> more) {
        Properties properties = DriverUrl.options(url);
        properties.putAll(more);
        properties.put("ApplicationName", applicationName);
        properties.put("assumeMinServerVersion", "10");
        properties.put("socketFactory", TunedSocket.Factory.class.getName());
        properties.put("loginTimeout", "0"); // with one, the driver would connect on another thread
        properties.put("tcpKeepAlive", "true");
        properties.put("logServerErrorDetail", "false");
        properties.put("preparedStatementCacheQueries", "8192");
        properties.put("preparedStatementCacheSizeMiB", "16");
        try {
            Connection connection = requireNonNull(new Driver().connect(DriverUrl.address(url), properties));
            return new Session(this, connection, TunedSocket.takeLatest());
        } catch (SQLException e) {
            throw Failures.ofConnecting(url, e);
        }
    }
}
