/** The REST API, with its logins and roles. */
@NullMarked
package io.trailgate.server;

import org.jspecify.annotations.NullMarked;
