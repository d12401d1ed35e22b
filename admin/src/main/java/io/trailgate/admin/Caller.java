package io.trailgate.admin;

import io.trailgate.core.settings.Alias;
import java.util.Optional;

/**
 * Who gives a command.
 *
 * @param login the alias of the last {@code DBLOGIN}, which the client remembers
 */
public record Caller(String user, Role role, Optional<Alias> login) {}
