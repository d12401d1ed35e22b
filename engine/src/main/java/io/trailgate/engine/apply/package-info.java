/**
 * From the trail into the target. Applying each change by itself, in commit order, is the definition of right; whatever
 * is faster must give the same result, and falls back to that when in doubt.
 */
@NullMarked
package io.trailgate.engine.apply;

import org.jspecify.annotations.NullMarked;
