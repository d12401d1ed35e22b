/** The files of a deployment. */
@NullMarked
package io.trailgate.deployment.home;

import org.jspecify.annotations.NullMarked;
