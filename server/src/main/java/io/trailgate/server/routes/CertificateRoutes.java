package io.trailgate.server.routes;

import static io.trailgate.admin.Role.SECURITY;
import static io.trailgate.admin.Role.USER;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.trailgate.core.Folders;
import io.trailgate.core.Problem;
import io.trailgate.deployment.home.Home;
import io.trailgate.deployment.home.Labels;
import io.trailgate.server.access.Identity;
import io.trailgate.server.access.Pem;
import io.trailgate.server.http.Reply;
import io.trailgate.server.http.Request;
import io.trailgate.server.http.RouteTable;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The server's certificate, and those of the deployments that its paths may dial. */
final class CertificateRoutes {
    private static final String TRUSTED = "certificates/trusted/{name}";
    private static final String SUFFIX = ".pem";

    private final Path folder;
    private final Optional<Identity> identity;

    CertificateRoutes(Home home, Optional<Identity> identity) {
        folder = home.trustedFolder();
        this.identity = identity;
    }

    void addTo(RouteTable table) {
        table.get(
                "certificates/server",
                USER,
                "The server's own certificate.",
                request -> describe(identity.orElseThrow(() -> new Problem(
                                        Problem.NOT_FOUND,
                                        "This deployment uses no certificate.",
                                        "Start it with --tls.")
                                .stop())
                        .chain()));
        table.get(
                "certificates/trusted",
                SECURITY,
                "Lists the trusted certificates.",
                request -> request.names(files().keySet()));
        table.get(
                TRUSTED,
                SECURITY,
                "A trusted certificate.",
                request -> describe(Pem.certificates(request.name(), Pem.read(file(request)))));
        table.post(TRUSTED, SECURITY, "Trusts a certificate.", "pem", this::add);
        table.delete(TRUSTED, SECURITY, "Ends the trust in a certificate.", request -> {
            Folders.delete(file(request));
            return Reply.done("Certificate " + request.name() + " is no longer trusted.");
        });
    }

    /** With those that were copied there by hand, which paths trust whatever their names. */
    private Map<String, Path> files() {
        Map<String, Path> files = new TreeMap<>();
        Folders.list(folder)
                .forEach(file -> files.put(file.getFileName().toString().replaceFirst("\\.pem$", ""), file));
        return files;
    }

    private Path file(Request request) {
        return Optional.ofNullable(files().get(request.name()))
                .orElseThrow(() -> Labels.missing("certificate", request.name(), files().keySet()));
    }

    private synchronized Reply add(Request request) {
        String name = Labels.plain("certificate", request.name());
        if (files().containsKey(name)) {
            throw Labels.taken("certificate", name);
        }
        // Spelled anew, so that a key that was pasted along is not kept.
        String text = spell(Pem.certificates("The field pem", request.get("pem").text()));
        Folders.replace(Folders.create(folder).resolve(name + SUFFIX), text.getBytes(UTF_8));
        return Reply.created("Certificate " + name + " is trusted.");
    }

    private static String spell(List<X509Certificate> certificates) {
        return certificates.stream().map(Pem::of).collect(Collectors.joining());
    }

    private static Reply describe(List<X509Certificate> chain) {
        return Reply.of(
                "trailgate:certificate",
                "subject",
                chain.get(0).getSubjectX500Principal().getName(),
                "validTo",
                chain.get(0).getNotAfter().toInstant(),
                "pem",
                spell(chain));
    }
}
