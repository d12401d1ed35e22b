/** Which source tables are carried, and to which target tables. */
@NullMarked
package io.trailgate.mapping;

import org.jspecify.annotations.NullMarked;
