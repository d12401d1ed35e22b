/** The procedures of the command line: one Extract and one Replicat, set up, run and removed together. */
@NullMarked
package io.trailgate.deployment.pipeline;

import org.jspecify.annotations.NullMarked;
