/** PostgreSQL as a source: set-up, snapshots, and the stream of {@code pgoutput}. */
@NullMarked
package io.trailgate.postgres.source;

import org.jspecify.annotations.NullMarked;
