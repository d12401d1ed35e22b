/** PostgreSQL as source and target. */
@NullMarked
package io.trailgate.postgres;

import org.jspecify.annotations.NullMarked;
