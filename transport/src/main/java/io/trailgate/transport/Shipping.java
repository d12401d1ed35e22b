package io.trailgate.transport;

import io.trailgate.core.Csn;
import io.trailgate.core.settings.TableSelection;
import org.jspecify.annotations.Nullable;

/**
 * What a path ships.
 *
 * @param after where a target trail that does not exist yet is to begin, at the latest; null for the oldest file
 * @param compress whether to spend time on sending fewer bytes than the trail's own packing gives
 * @param encrypt whether the target trail is to be encrypted even if the source trail is not
 */
public record Shipping(TableSelection tables, @Nullable Csn after, boolean compress, boolean encrypt) {}
