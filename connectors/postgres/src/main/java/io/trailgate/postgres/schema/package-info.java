/** Builds a missing target schema from the source's catalog, and carries sequence values over. */
@NullMarked
package io.trailgate.postgres.schema;

import org.jspecify.annotations.NullMarked;
