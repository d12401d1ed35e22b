package io.trailgate.deployment.pipeline;

import io.trailgate.core.DatabaseUrl;
import io.trailgate.core.connector.Target;
import io.trailgate.core.settings.TableMap;
import io.trailgate.core.settings.TablePattern;
import java.util.List;

/**
 * What {@code replicate} is asked to do.
 *
 * @param tables none for all, or on resuming, for the same as before
 * @param renames likewise
 */
public record Request(
        DatabaseUrl source,
        DatabaseUrl target,
        List<TablePattern> tables,
        List<TablePattern> excluded,
        List<TableMap> renames,
        Target.Filling filling,
        boolean dryRun) {}
