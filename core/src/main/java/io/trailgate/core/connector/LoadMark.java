package io.trailgate.core.connector;

import io.trailgate.core.Csn;
import io.trailgate.core.TableName;
import org.jspecify.annotations.Nullable;

/**
 * What a target table holds of a source table.
 *
 * @param selection which of its rows and columns; empty for all
 * @param loadedAt it holds the commits up to this one, and those that its stream has applied since; null while loading
 * @param stream the one that loads or feeds it; empty if none does
 */
public record LoadMark(
        TableName source,
        TableName target,
        String selection,
        @Nullable Csn loadedAt,
        String stream) {}
