package io.trailgate.postgres.catalog;

import java.util.List;

/**
 * A valid index.
 *
 * @param columns the numbers of its key columns; 0 for an expression
 * @param restricts whether it is unique or serves an exclusion constraint
 * @param identifies whether no two rows ever share its columns, not even in mid-transaction
 * @param searchable whether it is a B-tree over all rows
 */
public record Index(
        long oid,
        List<Integer> columns,
        boolean restricts,
        boolean identifies,
        boolean searchable,
        boolean primary,
        boolean replicaIdentity) {}
