/** From a source's log into the trail. */
@NullMarked
package io.trailgate.engine.capture;

import org.jspecify.annotations.NullMarked;
