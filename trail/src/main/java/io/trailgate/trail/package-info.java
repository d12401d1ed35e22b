/** The trail: its block and file format, writer, reader, recovery and purge. */
@NullMarked
package io.trailgate.trail;

import org.jspecify.annotations.NullMarked;
