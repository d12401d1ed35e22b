/** Whether two databases hold the same rows, and if not, which differ. */
@NullMarked
package io.trailgate.engine.verify;

import org.jspecify.annotations.NullMarked;
