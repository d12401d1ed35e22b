/** What parameter files say, as typed values. */
@NullMarked
package io.trailgate.core.settings;

import org.jspecify.annotations.NullMarked;
