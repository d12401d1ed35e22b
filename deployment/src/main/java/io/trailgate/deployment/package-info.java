/** The home folder, its groups and their supervision, and the procedures on them. */
@NullMarked
package io.trailgate.deployment;

import org.jspecify.annotations.NullMarked;
