/** The change model, table definitions, positions, settings and connector interfaces. */
@NullMarked
package io.trailgate.core;

import org.jspecify.annotations.NullMarked;
