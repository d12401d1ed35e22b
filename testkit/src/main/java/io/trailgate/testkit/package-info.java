/** Real servers, workloads and the connector contract suite. */
@NullMarked
package io.trailgate.testkit;

import org.jspecify.annotations.NullMarked;
