package io.trailgate.core.connector;

import io.trailgate.core.TableDefinition;
import io.trailgate.core.TableName;

/** A source table and the target table that gets its rows. */
public record Route(TableDefinition source, TableName target) {}
