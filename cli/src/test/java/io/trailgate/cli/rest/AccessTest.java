package io.trailgate.cli.rest;

import static io.trailgate.admin.Role.USER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.javalin.http.HandlerType;
import io.trailgate.admin.Role;
import io.trailgate.server.access.Users;
import io.trailgate.server.http.Route;
import io.trailgate.server.routes.Api;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Who may do what, and what is kept from whom. */
class AccessTest {
    private Served served;

    @BeforeEach
    void serve(@TempDir Path folder) throws Exception {
        served = new Served(folder, false);
    }

    @AfterEach
    void stop() {
        served.close();
    }

    @Test
    void everyRouteTakesItsRole() {
        Map<Role, String> logins = Stream.of(Role.values())
                .collect(Collectors.toMap(role -> role, role -> served.user(Route.spell(role))));
        List<Route> routes = Api.routes(served.deployment, new Users(served.home), Optional.empty(), user -> {})
                .all();
        assertThat(routes.stream().filter(route -> route.role() == null).map(Route::path))
                .containsExactlyInAnyOrder("", "openapi.json", "config/health/check");
        assertThat(routes.stream()
                        .filter(route -> route.role() == USER && !route.method().equals(HandlerType.GET))
                        .map(Route::path))
                .containsExactlyInAnyOrder(
                        "commands/admin", "commands/execute", "extracts/{name}/command", "replicats/{name}/command");
        JsonNode described =
                served.as("", "GET", "openapi.json", "").is(200).json().get("paths");
        for (Route route : routes.stream().filter(route -> route.role() != null).toList()) {
            String path = route.path().replaceAll("\\{\\w+}", "xx");
            String method = route.method().name();
            assertThat(described
                            .get("/" + route.path())
                            .get(method.toLowerCase(Locale.ROOT))
                            .get("x-role")
                            .asText())
                    .isEqualTo(Route.spell(route.role()));
            served.as("", method, path, "").is(401);
            logins.forEach((role, login) -> {
                Served.Result result = served.as(login, method, path, "");
                assertThat(result.status())
                        .as(role + " " + method + " " + path + result.text())
                        .isIn(role.includes(route.role()) ? List.of(200, 201, 400, 404) : List.of(403));
            });
        }
    }

    @Test
    void partsOfARouteMayTakeAHigherRole() {
        String user = served.user("User");
        String operator = served.user("Operator");
        served.as(user, "POST", "commands/execute", "{'name': 'report', 'reportType': 'lag'}")
                .is(200);
        served.as(user, "POST", "commands/execute", "{'name': 'stop', 'processName': '*'}")
                .is(403);
        served.as(operator, "POST", "commands/execute", "{'name': 'stop', 'processName': '*'}")
                .is(200);
        served.as(operator, "POST", "commands/execute", "{'name': 'purge'}").is(403);
        served.as(operator, "PATCH", "extracts/e", "{'config': []}").is(403);
        served.as(operator, "PATCH", "sources/p", "{'target': {}}").is(403);
        served.post("replicats/r", "{'source': {'name': 'aa'}}").is(201);
        served.as(user, "POST", "replicats/r/command", "{'command': 'STOP'}").is(403);
        for (String body : List.of(
                "{'command': 'STATUS', 'arguments': 'STOP'}",
                "{'command': 'STATS', 'arguments': 'res'}",
                "{'command': 'INFO', 'isReported': true}")) {
            served.as(user, "POST", "replicats/r/command", body).is(403);
        }
        served.as(user, "GET", "replicats/r/info/reports/r.DSC", "").is(403);
        served.as(operator, "GET", "replicats/r/info/reports/r.DSC", "").is(200);
        for (String end : List.of(
                "SOURCE trail://h/?trail=aa",
                "TARGET ws://h/?trail=aa",
                "TARGET URI ws://h/?trail=aa",
                "USERIDALIAS db")) {
            served.as(operator, "POST", "commands/admin", "{'line': 'ALTER RECVPATH p " + end + "'}")
                    .is(200, "FORBIDDEN");
        }
        served.as(operator, "POST", "commands/admin", "{'line': 'ALTER DISTPATH p TARGET COMPRESSION ON'}")
                .is(200, "NOT_FOUND");
    }

    @Test
    void usersAreChangedAndDeletedButOneWithSecurityStays() {
        String operator = served.user("Operator");
        served.post("authorizations/User/OPERATOR", "{'credential': 'long-enough'}")
                .is(409);
        served.post("authorizations/User/brief", "{'credential': 'short'}").is(400, "BAD_VALUE");
        served.call("PATCH", "authorizations/Operator/Operator", "{'credential': 'another:one'}")
                .is(200);
        served.as(operator, "GET", "extracts", "").is(401);
        served.as("operator:another:one", "GET", "extracts", "").is(200);
        served.call("DELETE", "authorizations/Operator/Operator", "").is(200);
        served.as("operator:another:one", "GET", "extracts", "").is(401);
        served.call("DELETE", "authorizations/Security/admin", "").is(400, "last user");
    }

    @Test
    void guessesAreThrottledAndOtherUsersAreNot() {
        String user = served.user("User");
        IntStream.range(0, 10)
                .forEach(guess ->
                        served.as("User:guess" + guess, "GET", "extracts", "").is(401));
        served.as(user, "GET", "extracts", "").is(429, "TOO_MANY_LOGINS");
        served.get("extracts").is(200);
        assertThat(served.log()).contains("as User failed").doesNotContain("guess");
    }

    @Test
    void aForeignPageGetsNothing() throws IOException {
        served.call("POST", "masterkey", "", "Origin", "http://page.invalid").is(403);
        served.call("POST", "masterkey", "", "Origin", "null").is(403);
        served.call("GET", "extracts", "", "Sec-Fetch-Site", "same-site").is(403);
        served.call("GET", "extracts", "", "Origin", served.server.url(), "Sec-Fetch-Site", "same-origin")
                .is(200);
        assertThat(served.raw("/services/v2/config/health/check", "Host: rebound.invalid"))
                .startsWith("HTTP/1.1 403");
        assertThat(served.home.masterKeys().versions()).isEmpty();
    }

    @Test
    void aPathNeedsAnOperatorAndIsToldWhyItIsRefused() throws IOException {
        String operator = served.user("Operator");
        String user = served.user("User");
        String query = "?trail=aa&path=p&peer=0123456789abcdef";
        for (String resource : List.of("/services/v2/targets", "/services/west/distsrvr/v2/sources")) {
            assertThat(dial(resource + query, "nobody:wrong")).startsWith("HTTP/1.1 401");
            assertThat(dial(resource + query, user)).startsWith("HTTP/1.1 403").contains("role Operator");
            assertThat(dial(resource + "?trail=aa", operator))
                    .startsWith("HTTP/1.1 400")
                    .contains("no Trailgate path");
            assertThat(dial(resource + query, operator))
                    .startsWith("HTTP/1.1 101")
                    .doesNotContain("deflate");
        }
        await().untilAsserted(() -> {
            served.call("PATCH", "targets/p", "{'status': 'stopped'}").is(200);
            assertThat(dial("/services/v2/targets" + query, operator))
                    .startsWith("HTTP/1.1 409")
                    .contains("is stopped");
        });
    }

    private String dial(String path, String login) throws IOException {
        return served.raw(
                path,
                "Host: localhost",
                "Authorization: " + Served.basic(login),
                "Connection: Upgrade",
                "Upgrade: websocket",
                "Sec-WebSocket-Version: 13",
                "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==",
                "Sec-WebSocket-Extensions: permessage-deflate");
    }

    @Test
    void secretsReachNoAnswerAndNoFile() throws IOException {
        served.post("credentials/Net/one", "{'userid': 'postgresql://u:hidden-1@localhost/db', 'password': 'hidden-2'}")
                .is(201);
        served.home.parameters().write("OLD.prm", "USERID u, PASSWORD by-hand\n");
        assertThat(served.get("config/files/old.prm").is(200).text())
                .contains("***")
                .doesNotContain("by-hand");
        assertThat(served.get("credentials/Net/one").is(200).text()
                        + served.post("credentials/Net/two", "{'password': hidden-3}")
                                .is(400)
                                .text()
                        + served.post("config/files/a.prm", "{'lines': ['EXTRACT a', 'USERID u, PASSWORD hidden-4']}")
                                .is(400, "PASSWORD_IN_FILE", "Line 2")
                                .text())
                .doesNotContain("hidden");
        assertThat(served.log())
                .contains(
                        "User admin from 127.0.0.1: POST /services/v2/credentials/Net/one: 201",
                        "a.prm: 400 PASSWORD_IN_FILE");
        try (Stream<Path> all = Files.walk(served.home.folder())) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                assertThat(Files.readString(file)).doesNotContain("hidden", Served.PASSWORD);
                assertThat(Files.getPosixFilePermissions(file))
                        .as(file.toString())
                        .allMatch(right -> right.name().startsWith("OWNER"));
            }
        }
    }

    @Test
    void namesStayInTheHomeAndUrlsLoadNoClasses() {
        for (String path : List.of("config/files/..%2Fx.prm", "config/files/.%2Fx", "trails/..%2F..%2Faa")) {
            served.get(path).is(400, "BAD_NAME");
        }
        served.post("certificates/trusted/..%2Fx", "{'pem': ''}").is(400, "BAD_NAME");
        for (String url : List.of(
                "postgresql://u@localhost/db?socketFactory=a.B",
                "u@localhost/db?loggerFile=x",
                "localhost/db?ssl%66actory=a.B")) {
            served.post("credentials/Net/x", "{'userid': '" + url + "'}").is(400, "cannot have the option");
        }
        served.post("credentials/Net/x", "{'userid': 'u@localhost/db?sslmode=verify-full'}")
                .is(201);
    }
}
