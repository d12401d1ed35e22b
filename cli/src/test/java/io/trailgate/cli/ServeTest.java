package io.trailgate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** {@code serve}, and the port of {@code replicate}. */
class ServeTest extends EndToEnd {
    private static final Pattern URL = Pattern.compile("Listening on (\\S+)");
    private static final Pattern PASSWORD = Pattern.compile("has the password (\\w+)");

    private Running serve(String... options) {
        return later(Running.here(
                Map.of(),
                Stream.concat(Stream.of("serve", "--home", home.toString(), "--port", "0"), Stream.of(options))
                        .toArray(String[]::new)));
    }

    private static String found(Pattern pattern, Running running) {
        return pattern.matcher(running.untilShown("Listening on").text())
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
    }

    private static HttpResponse<String> extracts(Running running, String password) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(found(URL, running) + "/services/v2/extracts"))
                .header(
                        "Authorization",
                        "Basic " + Base64.getEncoder().encodeToString(("admin:" + password).getBytes(UTF_8)))
                .build();
        return HttpClient.newBuilder()
                .proxy(HttpClient.Builder.NO_PROXY)
                .build()
                .sendAsync(request, HttpResponse.BodyHandlers.ofString())
                .join();
    }

    @Test
    void theFirstPasswordIsShownOnceAndCanBeReset() {
        Running first = serve();
        String password = found(PASSWORD, first);
        first.interrupt().done("Stopped");
        Running second = serve();
        assertThat(extracts(second, password).statusCode()).isEqualTo(200);
        String port = found(URL, second).replaceFirst(".*:", "");
        run("serve", "--home", folder.resolve("other").toString(), "--port", port)
                .ended(Main.FAILED, "CANNOT_LISTEN");
        assertThat(second.interrupt().text()).doesNotContain("password");
        Running third = serve("--reset-admin");
        assertThat(extracts(third, password).statusCode()).isEqualTo(401);
        assertThat(extracts(third, found(PASSWORD, third)).statusCode()).isEqualTo(200);
    }

    @Test
    void aCertificateMustComeWithItsKey() {
        serve("--key", "key.pem").end().ended(Main.USAGE, "go together");
        serve("--tls").untilShown("Listening on https").interrupt().done("must trust");
        String certificate = home.resolve("config/certificate.pem").toString();
        serve("--certificate", certificate, "--key", certificate).end().ended(Main.FAILED, "BAD_CERTIFICATE");
        serve(
                        "--certificate",
                        certificate,
                        "--key",
                        home.resolve("config/key.pem").toString())
                .untilShown("Listening on https");
    }

    @Test
    void replicateServesItsGroupsOnRequest() {
        Running running = flowing(follow("--port", "0"));
        assertThat(extracts(running, found(PASSWORD, running)).body()).contains("\"status\": \"running\"");
    }

    @Test
    void withoutAPortNoneOfTheServersLibrariesIsLoaded() throws IOException {
        Path loaded = folder.resolve("classes.log");
        later(Running.child(
                        Main.class,
                        Map.of("JDK_JAVA_OPTIONS", "-Xlog:class+load:file=" + loaded),
                        replicate("--until-caught-up")))
                .end()
                .done();
        assertThat(Files.readAllLines(loaded))
                .anyMatch(line -> line.contains("ReplicateCommand"))
                .noneMatch(line -> line.matches(".* (org.eclipse.jetty|io.javalin|com.fasterxml.jackson.databind).*"));
    }
}
