/** What each kind of group does while it runs, and its supervision. */
@NullMarked
package io.trailgate.deployment.work;

import org.jspecify.annotations.NullMarked;
