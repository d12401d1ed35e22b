/** Parameter files: text in, typed settings out, errors with line and column. */
@NullMarked
package io.trailgate.language;

import org.jspecify.annotations.NullMarked;
