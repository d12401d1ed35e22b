package io.trailgate.bench;

import io.trailgate.embedded.EmbeddedPostgres;
import io.trailgate.embedded.PostgresPrograms;

/** Two fresh, durable servers. The target server holds a database for each contestant. */
final class Lab {
    private static final String[] SETTINGS = {
        "fsync=on",
        "shared_buffers=2GB",
        // No checkpoint falls into a timed run.
        "max_wal_size=16GB",
        "checkpoint_timeout=1h",
        // A subscription's workers would otherwise wait up to 5 s to start.
        "wal_retrieve_retry_interval=100ms",
        "timezone=UTC"
    };

    private final Scope scope;
    private final EmbeddedPostgres source;
    private final EmbeddedPostgres target;

    Lab(Scope scope, PostgresPrograms programs) {
        this.scope = scope;
        source = scope.own(() -> new EmbeddedPostgres(programs, SETTINGS), EmbeddedPostgres::close);
        target = scope.own(() -> new EmbeddedPostgres(programs, SETTINGS), EmbeddedPostgres::close);
    }

    Database source(String schema) {
        return create(source, "source", schema);
    }

    Database target(String name, String schema) {
        return create(target, name, schema);
    }

    /** A subscription needs its tables beforehand. */
    Subscription subscription(Database from, String schema) {
        return new Subscription(from, target("native", schema));
    }

    /** Trailgate creates its own tables. */
    Trailgate trailgate(Database from) {
        return new Trailgate(scope, from, target("trailgate", ""));
    }

    Served served(boolean tls) {
        return new Served(scope, tls);
    }

    private Database create(EmbeddedPostgres server, String name, String schema) {
        try (Database first = new Database(server, "postgres")) {
            first.execute("CREATE DATABASE " + name);
        }
        Database database = scope.own(() -> new Database(server, name), Database::close);
        database.execute(schema);
        return database;
    }
}
