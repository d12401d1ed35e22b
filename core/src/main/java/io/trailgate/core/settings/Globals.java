package io.trailgate.core.settings;

import io.trailgate.core.TableName;
import org.jspecify.annotations.Nullable;

/**
 * The deployment's {@code GLOBALS} file.
 *
 * @param schema {@code GGSCHEMA}: where heartbeat tables, and checkpoint tables named without a schema, go
 */
public record Globals(@Nullable String schema, @Nullable TableName checkpointTable) {
    public static final Globals NONE = new Globals(null, null);
}
