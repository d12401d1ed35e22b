/** Turns PostgreSQL's binary values into the text that the server would give. */
@NullMarked
package io.trailgate.postgres.value;

import org.jspecify.annotations.NullMarked;
