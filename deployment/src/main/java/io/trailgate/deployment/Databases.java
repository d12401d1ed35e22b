package io.trailgate.deployment;

import io.trailgate.core.DatabaseUrl;
import io.trailgate.core.StopSignal;
import io.trailgate.core.connector.Connector;
import io.trailgate.core.connector.Source;
import io.trailgate.core.connector.Target;
import java.util.Map;

/** Opens databases, taking a password that a URL lacks from the environment. */
public record Databases(Map<String, String> environment) {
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

    boolean hasPassword(Side side, DatabaseUrl url) {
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
