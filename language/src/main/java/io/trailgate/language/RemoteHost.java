package io.trailgate.language;

import io.trailgate.core.settings.Alias;
import io.trailgate.core.settings.Output;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Reads what follows {@code RMTHOST}. */
final class RemoteHost {
    private static final Pattern HOST = Pattern.compile(
            "\\w[\\w.-]{0,252}|\\[[\\p{XDigit}:.]++]|[\\p{XDigit}.]*+:[\\p{XDigit}.]*+:[\\p{XDigit}:.]*+");

    /** Judged by the text alone, since what a name resolves to can change. */
    private static final Pattern LOOPBACK = Pattern.compile("localhost|127(\\.\\d{1,3}){3}|::1|(0:){7}1");

    private static final List<String> OPTIONS = List.of("PORT", "MGRPORT", "COMPRESS", "USERIDALIAS", "TLS", "NOTLS");

    private RemoteHost() {}

    static Output.Remote read(Statements file) {
        Tokens tokens = file.tokens();
        Token name = tokens.value("a host");
        if (!HOST.matcher(name.text()).matches()) {
            throw name.error(name.describe() + " is no host's name or address.", "Write RMTHOST host, PORT number.");
        }
        String host = name.text().toLowerCase(Locale.ROOT).replaceAll("[\\[\\]]", "");
        boolean tls = !LOOPBACK.matcher(host).matches();
        int port = 0;
        boolean compress = false;
        Alias login = null;
        while (tokens.more()) {
            Token option = tokens.take();
            switch (option.upper()) {
                case "PORT", "MGRPORT" -> port = (int) tokens.number("a port", 65_535);
                case "COMPRESS" -> compress = true;
                case "USERIDALIAS" -> login = GroupReader.alias(tokens);
                case "TLS" -> tls = true;
                case "NOTLS" -> tls = false;
                case "TCPBUFSIZE", "TCPFLUSHBYTES", "COMPRESSTHRESHOLD", "TIMEOUT" -> {
                    tokens.value("a number");
                    file.notice(option, option.upper() + " has no effect. A link tunes itself.");
                }
                case "ENCRYPT" ->
                    throw option.error("ENCRYPT is not supported.", "Write TLS, which encrypts the link.");
                default -> {
                    Keywords.refuseIfListed(option);
                    throw Keywords.unknown(option, "an option of RMTHOST", OPTIONS);
                }
            }
        }
        if (port == 0) {
            throw name.error("This host has no port.", "Add PORT and the port of the receiving deployment.");
        }
        return new Output.Remote(host, port, tls, compress, login);
    }
}
