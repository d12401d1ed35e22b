/** Both ends of a path, which ships a trail to another deployment. */
@NullMarked
package io.trailgate.transport;

import org.jspecify.annotations.NullMarked;
