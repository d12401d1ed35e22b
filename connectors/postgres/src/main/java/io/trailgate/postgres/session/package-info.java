/** Connections: how they are opened and set, and what their failures mean. */
@NullMarked
package io.trailgate.postgres.session;

import org.jspecify.annotations.NullMarked;
