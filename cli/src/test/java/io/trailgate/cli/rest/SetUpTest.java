package io.trailgate.cli.rest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.javalin.http.HandlerType;
import io.trailgate.cli.Bank;
import io.trailgate.server.access.Users;
import io.trailgate.server.http.Route;
import io.trailgate.server.routes.Api;
import io.trailgate.testkit.Servers;
import io.trailgate.testkit.TestDatabase;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Replication between real PostgreSQL servers, set up by REST alone. */
class SetUpTest {
    private static final String EXTRACT =
            "{'config': ['EXTRACT ext', 'USERIDALIAS src', 'EXTTRAIL aa', 'TABLE %s;'], 'source': 'tranlogs',"
                    + " 'begin': 'now', 'targets': [{'name': 'aa', 'sizeMB': '1'}], 'status': 'running'}";
    private static final String SLOTS =
            "SELECT slot_name FROM pg_replication_slots WHERE database = current_database()";

    @TempDir
    Path folder;

    private final TestDatabase source = TestDatabase.create(Servers.source(), Bank.SCHEMA);

    private static void alias(Served served, String name, TestDatabase database) {
        served.post("credentials/OracleGoldenGate/" + name, "{'userid': '" + database.url() + "'}")
                .is(201, "OGG-15114");
    }

    @Test
    void aLoadAndItsChangesCrossTwoPathsOverTls() throws Exception {
        TestDatabase target =
                TestDatabase.create(Servers.target(), Bank.SCHEMA, "TRUNCATE app.account, app.ledger, app.transfer");
        try (Served west = new Served(folder.resolve("west"), true);
                Served east = new Served(folder.resolve("east"), true)) {
            alias(west, "src", source);
            alias(east, "tgt", target);
            west.get("credentials/OracleGoldenGate/src/valid").is(200);
            west.post(
                            "connections/OracleGoldenGate.src/trandata/schema",
                            "{'operation': 'add', 'schemaName': '" + source.name() + ".APP', 'allColumns': true}")
                    .is(200, "app.ledger");
            east.post(
                            "connections/OracleGoldenGate.tgt/tables/checkpoint",
                            "{'operation': 'add', 'name': 'public.checkpoints'}")
                    .is(201);
            west.post("extracts/ext", EXTRACT.formatted("app.*")).is(201, "OGG-10183", "OGG-02003", "OGG-15426");
            west.post("extracts/ext", EXTRACT.formatted("app.*")).is(409);
            west.post(
                            "extracts/load",
                            "{'source': 'tables', 'status': 'running', 'config': ['EXTRACT load', 'USERIDALIAS src', 'EXTFILE ld', 'TABLE app.*;']}")
                    .is(201);
            await().untilAsserted(() ->
                    assertThat(west.get("extracts/load").at("/status")).isEqualTo("stopped"));

            link(west, east);
            link(east, west);
            west.post(
                            "sources/push",
                            "{'source': {'uri': 'trail://localhost/services/v2/sources?trail=aa'}, 'target': "
                                    + end(east, "targets?trail=bb")
                                    + ", 'begin': {'sequence': 0, 'offset': 0}, 'status': 'running'}")
                    .is(201);
            east.post(
                            "targets/pull",
                            "{'target': {'uri': 'trail://localhost/services/v2/targets?trail=le'}, 'source': "
                                    + end(west, "sources?trail=ld") + ", 'status': 'running'}")
                    .is(201);

            east.post("replicats/rload", replicat("rload", "le")).is(201);
            awaitCopy(target);
            await().untilAsserted(() -> east.get("mpoints/rload/positionEr").is(200, "\"endOfFile\": true"));
            east.post("replicats/rep", replicat("rep", "bb")).is(201, "OGG-15445");
            source.execute(Bank.TRANSFER);
            awaitCopy(target);

            assertReports(west, east);
            assertEveryReadAnswers(west);
            west.post("commands/execute", "{'name': 'stop', 'processName': 'e*'}")
                    .is(200);
            west.post(
                            "extracts/ext/command",
                            "{'command': 'INFO', 'arguments': 'EXTRACT EXT SHOWCH', 'isReported': true}")
                    .is(200);
            west.get("extracts/ext/info/reports/EXT.rpt").is(200, "SCN");
            west.call(
                            "PATCH",
                            "extracts/ext",
                            "{'status': 'running', 'rollover': true, 'config': ['EXTRACT ext', 'USERIDALIAS src', 'EXTTRAIL aa', 'GETTRUNCATES', 'TABLE app.*;']}")
                    .is(200, "OGG-10183");
            source.execute(Bank.TRANSFER);
            awaitCopy(target);

            east.call("DELETE", "authorizations/Operator/Operator", "").is(200);
            await().untilAsserted(() ->
                    assertThat(west.get("sources/push").at("/status")).isEqualTo("abended"));
            east.call("DELETE", "replicats/rep", "").is(200);
            west.call("DELETE", "extracts/ext", "").is(200);
            assertThat(source.rows(SLOTS)).isEmpty();
            west.call("DELETE", "sources/push", "").is(200);
            west.post(
                            "commands/execute",
                            "{'name': 'purge', 'purgeType': 'trails', 'trails': [{'name': 'aa'}], 'useCheckpoints': false}")
                    .is(200, "Purged all");
        }
    }

    private void awaitCopy(TestDatabase target) {
        await().atMost(Duration.ofSeconds(20))
                .untilAsserted(() -> assertThat(target.digest("app")).isEqualTo(source.digest("app")));
    }

    private static void assertReports(Served west, Served east) {
        assertThat(west.get("extracts/ext").at("/credentials/alias")).isEqualTo("src");
        assertThat(west.get("extracts/ext").at("/targets/0/offset")).matches("[1-9]\\d*");
        assertThat(west.get("extracts/ext/info/status").at("/position")).matches("[1-9]\\d*");
        assertThat(west.get("extracts/ext/info/checkpoints").at("/current/input/0/recovery/timestamp"))
                .endsWith("Z");
        assertThat(west.get("sources/push/checkpoints").at("/current/input/0/current/name"))
                .isEqualTo("aa");
        assertThat(west.get("sources/push/info").at("/sourceExtractName")).isEqualTo("EXT");
        await().untilAsserted(() ->
                assertThat(west.get("sources/push/info").at("/lag")).isEqualTo("0"));
        assertThat(west.get("connections/OracleGoldenGate.src/activeTransactions")
                        .at("/currentScn/csn"))
                .matches("[1-9]\\d*");
        assertThat(east.get("replicats/rep/info/status").at("/position/name")).isEqualTo("bb");
        assertThat(east.post("replicats/rep/command", "{'command': 'STATUS'}").at("/reply"))
                .startsWith("OKNODOT\t");
        assertThat(east.post("replicats/rep/command", "{'command': 'STATS', 'arguments': 'HOURLY'}")
                        .at("/replyData/stats"))
                .contains("app.ledger");
        east.post(
                        "commands/execute",
                        "{'name': 'report', 'reportType': 'checkpointTables', 'specification': '*.*', 'credentials': {'alias': 'tgt'}}")
                .is(200, "public.checkpoints");
        west.post("connections/OracleGoldenGate.src/tables/heartbeat", "{'frequency': '30'}")
                .is(201);
        assertThat(west.get("connections/OracleGoldenGate.src/tables/heartbeat").at("/frequency"))
                .isEqualTo("30");
    }

    private void assertEveryReadAnswers(Served west) {
        west.get("trails/aa?path=elsewhere").is(404);
        Map<String, String> names = Map.of(
                "extracts",
                "ext",
                "mpoints",
                "ext",
                "sources",
                "push",
                "trails",
                "aa",
                "connections",
                "OracleGoldenGate.src");
        for (Route route : Api.routes(west.deployment, new Users(west.home), Optional.empty(), user -> {})
                .all()) {
            String name = names.get(route.path().split("/", -1)[0]);
            if (name != null && route.method().equals(HandlerType.GET)) {
                west.get(route.path()
                                .replace("{name}", name)
                                .replace("{group}", name)
                                .replace("{report}", "ext.rpt")
                                .replace("{database}", source.name())
                                .replace("{schema}", "app")
                                .replace("{table}", "ledger"))
                        .is(200);
            }
        }
    }

    /** Lets one deployment dial the other. */
    private static void link(Served from, Served to) {
        String pem = to.get("certificates/server").at("/pem").replace("\n", "\\n");
        from.post("certificates/trusted/peer", "{'pem': '" + pem + "'}").is(201);
        from.post(
                        "credentials/Net/peer",
                        "{'userid': 'Operator', 'password': '"
                                + to.user("Operator").split(":", 2)[1] + "'}")
                .is(201);
    }

    private static String end(Served served, String resource) {
        return "{'uri': '" + served.server.url().replace("https", "wss") + "/services/v2/" + resource
                + "', 'authenticationMethod': {'domain': 'Net', 'alias': 'peer'}}";
    }

    private static String replicat(String name, String trail) {
        return "{'config': ['REPLICAT " + name
                + "', 'USERIDALIAS tgt', 'MAP app.*, TARGET app.*;'], 'source': {'name': '" + trail + "'},"
                + " 'checkpoint': {'table': 'public.checkpoints'}, 'mode': {'type': 'nonintegrated', 'parallel': true}, 'status': 'running'}";
    }

    @Test
    void aPostThatFailsLeavesNothing() throws Exception {
        try (Served west = new Served(folder, false)) {
            alias(west, "src", source);
            for (String tables : List.of("app.* FROB", "app.missing")) {
                west.post("extracts/ext", EXTRACT.formatted(tables)).is(400);
                assertThat(west.home.groups().all()).isEmpty();
                assertThat(west.home.parameters().names()).isEmpty();
                assertThat(source.rows(SLOTS)).isEmpty();
            }
            west.post("extracts/ext", EXTRACT.formatted("app.*")).is(201);
            west.post("extracts/two", EXTRACT.formatted("app.*").replace("EXTRACT ext", "EXTRACT two"))
                    .is(409, "trail aa");
            assertThat(west.home.parameters().names()).containsExactly("EXT.prm");
            west.call("DELETE", "extracts/ext", "").is(200);
        }
    }
}
