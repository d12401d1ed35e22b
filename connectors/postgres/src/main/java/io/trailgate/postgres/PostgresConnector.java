package io.trailgate.postgres;

import io.trailgate.core.Column;
import io.trailgate.core.DatabaseUrl;
import io.trailgate.core.StopSignal;
import io.trailgate.core.connector.Connector;
import io.trailgate.core.connector.Source;
import io.trailgate.core.connector.Target;
import io.trailgate.core.connector.Upkeep;
import io.trailgate.core.connector.ValueText;
import io.trailgate.postgres.apply.PostgresTarget;
import io.trailgate.postgres.session.Endpoint;
import io.trailgate.postgres.source.PostgresSource;
import io.trailgate.postgres.value.Values;
import java.util.List;

/** PostgreSQL 14 and later. */
public final class PostgresConnector implements Connector {
    /** For {@link ServiceLoader}. */
    public PostgresConnector() {}

    @Override
    public List<String> schemes() {
        return List.of("postgresql", "postgres");
    }

    @Override
    public Source openSource(DatabaseUrl url, StopSignal stop) {
        return new PostgresSource(new Endpoint(url, stop));
    }

    @Override
    public Target openTarget(DatabaseUrl url, StopSignal stop) {
        return new PostgresTarget(new Endpoint(url, stop));
    }

    @Override
    public Upkeep openUpkeep(DatabaseUrl url, StopSignal stop) {
        return new PostgresUpkeep(new Endpoint(url, stop).open());
    }

    @Override
    public ValueText textOf(Column column) {
        return Values.of(column);
    }
}
