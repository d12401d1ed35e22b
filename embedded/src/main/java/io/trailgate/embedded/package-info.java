/** Throw-away PostgreSQL servers for the demo, the tests and the benchmark. */
@NullMarked
package io.trailgate.embedded;

import org.jspecify.annotations.NullMarked;
