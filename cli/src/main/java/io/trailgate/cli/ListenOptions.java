package io.trailgate.cli;

import io.trailgate.server.Listening;
import io.trailgate.server.access.Identity;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of a deployment's port. */
final class ListenOptions {
    static final int DEFAULT_PORT = 9012;

    @Option(
            names = "--port",
            paramLabel = "PORT",
            description =
                    "The port of the REST API, the Admin Client and paths. Default: 9012 for serve, none for replicate.")
    private @Nullable Integer port;

    @Option(
            names = "--listen",
            paramLabel = "ADDRESS",
            description = "The address to listen on. Any but loopback takes TLS. Default: 127.0.0.1")
    private @Nullable String address;

    @Option(names = "--tls", description = "Speak HTTPS, with a self-signed certificate unless one is given.")
    private boolean tls;

    @Option(
            names = "--certificate",
            paramLabel = "FILE",
            description = "The server's certificate chain, in PEM format. Turns TLS on.")
    private @Nullable Path certificate;

    @Option(names = "--key", paramLabel = "FILE", description = "The certificate's private key, in PEM format.")
    private @Nullable Path key;

    boolean areGiven() {
        return port != null || address != null || tls || certificate != null || key != null;
    }

    Listening listening() {
        int number = port == null ? DEFAULT_PORT : port;
        if (number < 0 || number > 65_535) {
            throw new WrongUsage("--port takes a number up to 65535, or 0 for any port that is free.");
        }
        if ((certificate == null) != (key == null)) {
            throw new WrongUsage("--certificate and --key go together.");
        }
        Optional<Identity> identity =
                certificate == null || key == null ? Optional.empty() : Optional.of(new Identity(certificate, key));
        try {
            InetAddress host = InetAddress.getByName(address == null ? "127.0.0.1" : address);
            return WrongUsage.parsing(
                    "--listen", () -> new Listening(host, number, tls || identity.isPresent(), identity));
        } catch (UnknownHostException e) {
            throw new WrongUsage("--listen takes an address or a name of this host, and " + address + " is neither.");
        }
    }
}
