/** Times the {@code trailgate} command beside PostgreSQL's own logical replication. */
@NullMarked
package io.trailgate.bench;

import org.jspecify.annotations.NullMarked;
