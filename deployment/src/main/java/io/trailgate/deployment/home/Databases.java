package io.trailgate.deployment.home;

import io.trailgate.core.DatabaseUrl;
import io.trailgate.core.StopSignal;
import io.trailgate.core.connector.Connector;
import io.trailgate.core.connector.Source;
import io.trailgate.core.connector.Target;
import io.trailgate.core.connector.Upkeep;
import java.util.Map;

/**
 * Opens databases, taking a password that a URL lacks from the environment.
 *
 * @param engine the URL scheme of user ids that name none
 */
public record Databases(Map<String, String> environment, String engine) {
    public Databases(Map<String, String> environment) {
        this(environment, "postgresql");
    }

    /** For logins that others name: the environment's passwords must not be sent to servers of their choosing. */
    public Databases withoutEnvironment() {
        return new Databases(Map.of(), engine);
    }
    /** Which end of the replication a URL is. */
    public enum Side {
        SOURCE,
        TARGET
    }

    public Source source(DatabaseUrl url, StopSignal stop) {
        return reading(Side.SOURCE, url, stop);
    }

    public Source reading(Side side, DatabaseUrl url, StopSignal stop) {
        return Connector.serving(url).openSource(withPassword(side, url), stop);
    }

    public Target target(DatabaseUrl url, StopSignal stop) {
        return Connector.serving(url).openTarget(withPassword(Side.TARGET, url), stop);
    }

    public Upkeep upkeep(DatabaseUrl url, StopSignal stop) {
        return Connector.serving(url).openUpkeep(withPassword(Side.SOURCE, url), stop);
    }

    public boolean hasPassword(Side side, DatabaseUrl url) {
        return withPassword(side, url).options().containsKey(DatabaseUrl.PASSWORD);
    }

    private DatabaseUrl withPassword(Side side, DatabaseUrl url) {
        String password = environment.getOrDefault("TRAILGATE_" + side + "_PASSWORD", environment.get("PGPASSWORD"));
        return password == null || url.options().containsKey(DatabaseUrl.PASSWORD)
                ? url
                : url.with(DatabaseUrl.PASSWORD, password);
    }

    @Override
    public String toString() {
        return "Databases";
    }
}
