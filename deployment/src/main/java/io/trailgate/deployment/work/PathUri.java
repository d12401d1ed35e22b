package io.trailgate.deployment.work;

import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import io.trailgate.core.StopSignal;
import io.trailgate.core.settings.Alias;
import io.trailgate.core.settings.TrailName;
import io.trailgate.deployment.home.Credential;
import io.trailgate.transport.Link;
import io.trailgate.transport.Links;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One end of a path, such as {@code wss://host:9012/services/v2/targets?trail=bb}.
 *
 * @param login one that the URI names as {@code domain+alias@}
 */
public record PathUri(String scheme, String host, int port, String trail, Optional<Alias> login) {
    public static PathUri parse(String text) {
        URI uri;
        try {
            uri = new URI(text.strip());
        } catch (URISyntaxException e) {
            throw malformed(); // without its cause, whose message quotes the text
        }
        String scheme = Objects.toString(uri.getScheme(), "").toLowerCase(Locale.ROOT);
        if (scheme.equals("ogg")) {
            throw new Problem(
                            "BAD_URL",
                            "ogg:// is the protocol of GoldenGate Classic, which Trailgate does not speak.",
                            "Use ws:// or wss:// and the port of a Trailgate deployment.")
                    .stop();
        }
        Matcher trail = Pattern.compile("(?:^|&)(?i:trail)=([^&]+)").matcher(Objects.toString(uri.getQuery(), ""));
        String[] login = Objects.toString(uri.getUserInfo(), "").split("\\+", -1);
        if (!List.of("trail", "ws", "wss").contains(scheme)
                || uri.getHost() == null
                || uri.getPort() > 65535
                || !trail.find()
                || (uri.getUserInfo() != null
                        && (login.length != 2 || uri.getUserInfo().contains(":")))) {
            throw malformed();
        }
        return new PathUri(
                scheme,
                uri.getHost(),
                uri.getPort(),
                TrailName.of(trail.group(1)),
                login.length == 2 ? Optional.of(new Alias(login[0], login[1])) : Optional.empty());
    }

    /** The text is not repeated, since it may hold a password. */
    private static ProblemException malformed() {
        return new Problem(
                        "BAD_URL",
                        "That is not the URI of a path's end.",
                        "Write trail://localhost/services/v2/sources?trail=aa for this deployment's, and"
                                + " wss://host:9012/services/v2/targets?trail=bb for another's. The login is an alias, never a password.")
                .stop();
    }

    public boolean isRemote() {
        return !scheme.equals("trail");
    }

    /** Dials {@code sources} or {@code targets}, as {@link Call} reads it. */
    Optional<Link> dial(Site site, String resource, Call call, Optional<Alias> alias, StopSignal stop) {
        Credential credential = site.home()
                .credentials()
                .get(alias.or(() -> login)
                        .orElseThrow(() -> new Problem(
                                        "NO_LOGIN",
                                        "The deployment at " + host + " needs a login, and none is named.",
                                        "Store one of its Operator users as a credential, and name it with USERIDALIAS.")
                                .stop()));
        URI uri = URI.create(
                scheme + "://" + host + (port < 0 ? "" : ":" + port) + "/services/v2/" + resource + "?" + call.query());
        return Optional.of(Links.dial(
                uri, credential.userId(), credential.password(), site.home().trustedFolder(), stop));
    }
}
