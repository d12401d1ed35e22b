/** Capture, load, apply and verify, over the connector interfaces. */
@NullMarked
package io.trailgate.engine;

import org.jspecify.annotations.NullMarked;
