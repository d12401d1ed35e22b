/** Reads trails for people and scripts, and never changes them. */
@NullMarked
package io.trailgate.cli.logdump;

import org.jspecify.annotations.NullMarked;
