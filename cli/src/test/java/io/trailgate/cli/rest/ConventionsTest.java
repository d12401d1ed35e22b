package io.trailgate.cli.rest;

import static org.assertj.core.api.Assertions.assertThat;

import io.trailgate.deployment.Tasks;
import io.trailgate.deployment.Trails;
import io.trailgate.server.http.Request;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The API's manners, and the resources that need no database. */
class ConventionsTest {
    private static Served served;

    @BeforeAll
    static void serve(@TempDir Path folder) throws Exception {
        served = new Served(folder, false);
    }

    @AfterAll
    static void stop() {
        served.close();
    }

    @Test
    void allPathFormsLeadToTheSame() {
        served.as("", "GET", "/", "").is(200);
        served.as("", "GET", "/services/v2", "").is(200, "extracts");
        for (String prefix : List.of("", "west/adminsrvr/", "adminsrvr/", "ServiceManager/", "west/")) {
            Served.Result health =
                    served.get("/services/" + prefix + "v2/config/health").is(200);
            assertThat(health.at("/deploymentName")).isEqualTo(served.deployment.name());
            assertThat(health.json().get("messages")).isEmpty();
        }
    }

    @Test
    void failuresComeInTheEnvelope() {
        served.get("extracts/none").is(404, "api:standardResponse", "\"severity\": \"ERROR\"");
        served.get("nothing").is(404, "api:standardResponse", "NOT_FOUND");
        served.get("/services/distsrvr/v2/stream/s/info").is(404, "NOT_SUPPORTED");
        served.get("extracts/e/info/history").is(404, "NOT_SUPPORTED", "info/reports");
        served.post("extracts", "").is(405, "WRONG_METHOD");
        served.post("extracts/e", "{'name': 'e'}").is(400, "field name is unknown");
        served.post("extracts/e", "{'credentials': {'aliass': 'x'}}").is(400, "credentials.aliass");
        served.post("extracts/e", "{'replicationSlot': 's'}").is(400, "NOT_SUPPORTED", "replicationSlot");
        for (String body : List.of(
                "[]", "{", "{} {}", "{'lines': [], 'lines': []}", "{'lines': 'x'}", "{'lines': " + "[".repeat(5000))) {
            served.post("config/files/x.prm", body).is(400, "BAD_BODY");
        }
        served.post("config/files/x.prm", " ".repeat(Request.LARGEST_BODY + 1)).is(413, "TOO_LARGE");
    }

    @Test
    void filesAreAddedReplacedAndDeleted() {
        served.post("config/files/A.prm", "\uFEFF{'$schema': 'ogg:config', 'lines': ['-- één']}")
                .is(201, "OGG-10183");
        served.post("config/files/a.prm", "{'lines': []}").is(409);
        assertThat(served.call("GET", "config/files/a.prm", "", "Accept", "text/plain")
                        .text())
                .isEqualTo("-- één\n");
        served.call("PUT", "config/files/a.prm", "{'lines': ['x', 'y']}").is(200);
        assertThat(served.get("config/files/A.prm").at("/lines")).isEqualTo("[\"x\",\"y\"]");
        served.call("DELETE", "config/files/a.prm", "").is(200);
        served.get("config/files/a.prm").is(404);
    }

    @Test
    void aDefaultProfileGovernsNewGroups() {
        String value = "/values/ogg:managedProcessSettings:night";
        served.post(
                        "config/types/ogg:managedProcessSettings" + value,
                        "{'autoRestart': {'enabled': 'true', 'retries': '3', 'delay': 60}}")
                .is(201);
        served.post("config/types/ogg:configDataDescription" + value, "{'description': 'x', 'isDefault': true}")
                .is(201);
        assertThat(served.get("config/types/ogg:managedProcessSettings" + value).at("/autoRestart/retries"))
                .isEqualTo("3");
        served.post("replicats/quiet", "{'source': {'name': 'aa', 'path': 'east'}}")
                .is(201);
        assertThat(served.get("replicats/QUIET").at("/managedProcessSettings")).endsWith(":night");
        assertThat(served.get("replicats/QUIET").at("/source/path")).isEqualTo("east");
        assertThat(served.get("replicats").text().lines().filter(line -> line.contains("name")))
                .singleElement()
                .asString()
                .endsWith("\"QUIET\"");
        served.call("DELETE", "replicats/quiet", "").is(200);
    }

    @Test
    void aPathTakesTuningWithANoticeAndRulesThatNameTables() {
        served.post("credentials/Network/peer", "{'userid': 'peer', 'password': 'long-enough'}")
                .is(201);
        served.post(
                        "sources/ruled",
                        "{'source': {'uri': 'trail://localhost/services/v2/sources?trail=aa'},"
                                + " 'target': {'uri': '" + served.server.url().replace("http", "ws")
                                + "/services/v2/targets?trail=bb',"
                                + " 'authenticationMethod': {'domain': 'Network', 'alias': 'peer'},"
                                + " 'details': {'encryption': {'algorithm': 'NONE'}}},"
                                + " 'options': {'eofDelayCSecs': 10, 'critical': true},"
                                + " 'ruleset': {'action': 'exclude', 'filter': {'objectNames': ['app.log']}}}")
                .is(201, "no effect: eofDelayCSecs.");
        assertThat(served.get("sources/ruled").at("/critical")).isEqualTo("true");
        assertThat(served.get("sources/ruled").at("/excludedTables")).isEqualTo("[\"app.log\"]");

        String rule = "{'action': 'include', 'filter': {'objectNames': ['app.a']}}";
        String two = "'rules': [" + rule + ", " + rule.replace("app.a", "app.b") + "]";
        served.call("PATCH", "sources/ruled", "{'ruleset': {'relation': 'or', " + two + "}}")
                .is(200);
        for (String body : List.of(
                "{'ruleset': {'relation': 'and', " + two + "}}",
                "{'ruleset': {'relation': 'or', " + two.replaceFirst("include", "exclude") + "}}",
                "{'ruleset': " + rule.replace("objectNames", "tags") + "}",
                "{'target': {'details': {'encryption': {'algorithm': 'AES256'}}}}",
                "{'target': {'authenticationMethod': 'oauth2ClientCredentials'}}")) {
            served.call("PATCH", "sources/ruled", body).is(400, "NOT_SUPPORTED");
        }
        assertThat(served.get("sources/ruled").at("/tables")).isEqualTo("[\"app.a\",\"app.b\"]");
        assertThat(served.get("sources/ruled").at("/excludedTables")).isEqualTo("[]");
        served.call("DELETE", "sources/ruled", "{'distpath': 'other'}").is(400);
        served.call("DELETE", "sources/ruled", "{'distpath': 'ruled'}").is(200);
    }

    @Test
    void everyKindOfExtractShowsATrailAndALogin() {
        served.post("credentials/OracleGoldenGate/db", "{'userid': 'app@localhost:1/db', 'password': 'unused'}")
                .is(201);
        served.post(
                        "extracts/load",
                        "{'source': 'tables', 'config': ['EXTRACT load', 'USERIDALIAS db', 'EXTFILE il', 'TABLE app.*;']}")
                .is(201);
        served.post(
                        "extracts/pump",
                        "{'source': {'name': 'aa'}, 'config': ['EXTRACT pump', 'RMTHOST localhost, PORT 1, USERIDALIAS db', 'RMTTRAIL il', 'TABLE app.*;']}")
                .is(201);
        for (String extract : List.of("extracts/load", "extracts/pump")) {
            assertThat(served.get(extract).at("/targets/0/name")).isEqualTo("il");
            assertThat(served.get(extract).at("/credentials/alias")).isEqualTo("db");
        }
    }

    @Test
    void parametersAreExplained() {
        served.get("parameters").is(200, "TABLEEXCLUDE");
        assertThat(served.get("parameters/tableexclude").at("/status")).isEqualTo("honoured");
    }

    @Test
    void aTaskKeepsWhatAPatchLeavesOut() {
        served.post(
                        "tasks/tidy",
                        "{'schedule': {'every': {'units': 'hours', 'value': 1}}, 'command': {'name': 'purge', 'purgeType': 'trails',"
                                + " 'trails': [{'name': '*'}], 'keep': [{'type': 'min', 'units': 'days', 'value': '2'}]}}")
                .is(201);
        served.call("PATCH", "tasks/tidy", "{'enabled': false}").is(200);
        assertThat(served.deployment.tasks().get("tidy"))
                .isEqualTo(new Tasks.Task(
                        "tidy", false, "", Duration.ofHours(1), List.of("*"), new Trails.Keep(Duration.ofDays(2), 1)));
    }

    @Test
    void anAdminCommandThatFailsIsStillAnswered() {
        assertThat(served.post("commands/admin", "{'line': 'FROB'}").is(200).at("/failed"))
                .isEqualTo("true");
    }
}
