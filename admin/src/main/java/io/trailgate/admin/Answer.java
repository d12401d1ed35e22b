package io.trailgate.admin;

import io.trailgate.core.Problem;
import io.trailgate.core.settings.Alias;
import java.util.List;
import java.util.Optional;

/**
 * What a command printed. A failed one may have done part of its work, as for some of a wildcard's groups.
 *
 * @param lines all its text, that of its problems too
 * @param problems none if it worked; a role that is too low gives the code {@code FORBIDDEN}
 * @param login what the client is to remember from now on
 */
public record Answer(List<String> lines, List<Problem> problems, Optional<Alias> login) {}
