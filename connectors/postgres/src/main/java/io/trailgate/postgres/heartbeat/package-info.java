/** The tables that show the lag of idle streams too. */
@NullMarked
package io.trailgate.postgres.heartbeat;

import org.jspecify.annotations.NullMarked;
