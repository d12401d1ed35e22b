/** A running deployment, and the operations on it that every interface calls. */
@NullMarked
package io.trailgate.deployment;

import org.jspecify.annotations.NullMarked;
