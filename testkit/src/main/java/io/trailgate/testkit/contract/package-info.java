/**
 * What every connector must do, as tests against the interfaces in {@code io.trailgate.core.connector}. A connector's
 * own tests subclass each {@code *Contract} and give it a {@link io.trailgate.testkit.contract.Fixture}.
 */
@NullMarked
package io.trailgate.testkit.contract;

import org.jspecify.annotations.NullMarked;
