package io.trailgate.core.connector;

import io.trailgate.core.Csn;
import io.trailgate.core.TableName;
import org.jspecify.annotations.Nullable;

/**
 * What a target table holds of a source table.
 *
 * @param selection which of its rows and columns; empty for all
 * @param loadedAt the load holds exactly the commits up to this one; null while loading
 */
public record LoadMark(
        TableName source,
        TableName target,
        String selection,
        @Nullable Csn loadedAt) {}
