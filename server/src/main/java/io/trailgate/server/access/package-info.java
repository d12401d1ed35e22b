/** Who may call: users, logins, their throttle, and certificates. */
@NullMarked
package io.trailgate.server.access;

import org.jspecify.annotations.NullMarked;
