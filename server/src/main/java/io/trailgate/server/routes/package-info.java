/** The resources of the REST API. */
@NullMarked
package io.trailgate.server.routes;

import org.jspecify.annotations.NullMarked;
