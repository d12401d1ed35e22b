/** From one snapshot of the source into the target's tables. */
@NullMarked
package io.trailgate.engine.load;

import org.jspecify.annotations.NullMarked;
