/** The trailgate command. */
@NullMarked
package io.trailgate.cli;

import org.jspecify.annotations.NullMarked;
