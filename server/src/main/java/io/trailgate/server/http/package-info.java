/** What every route shares: requests, replies and their JSON. */
@NullMarked
package io.trailgate.server.http;

import org.jspecify.annotations.NullMarked;
