package io.trailgate.server;

import io.trailgate.core.Problem;
import io.trailgate.server.access.Identity;
import java.net.InetAddress;
import java.util.Optional;

/**
 * Where and how the server listens.
 *
 * @param port 0 for any that is free
 * @param identity absent for the home's own certificate
 */
public record Listening(InetAddress address, int port, boolean tls, Optional<Identity> identity) {
    public Listening {
        if (!tls && !address.isLoopbackAddress()) {
            throw new Problem(
                            "TLS_NEEDED",
                            "On " + address.getHostAddress()
                                    + ", passwords and trails would cross the network unencrypted.",
                            "Add --tls, or listen on a loopback address.")
                    .stop();
        }
    }
}
