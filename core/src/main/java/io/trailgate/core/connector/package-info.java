/**
 * What a database's connector provides. Each object is used by one thread at a time unless it says otherwise.
 *
 * <p>Failures are {@link io.trailgate.core.ProblemException}s, and {@link io.trailgate.core.OutageException}s where
 * trying again may help. After either, the object is good only for closing.
 */
@NullMarked
package io.trailgate.core.connector;

import org.jspecify.annotations.NullMarked;
