/** PostgreSQL as a target: its bookkeeping tables, and the statements that apply rows. */
@NullMarked
package io.trailgate.postgres.apply;

import org.jspecify.annotations.NullMarked;
