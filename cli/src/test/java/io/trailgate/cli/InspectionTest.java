package io.trailgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import io.trailgate.core.Csn;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What {@code status} and {@code verify} tell people and scripts. */
class InspectionTest extends EndToEnd {
    @Test
    void statusOfAStoppedReplication() throws IOException {
        catchUp().done();
        source.execute(Bank.TRANSFER);

        status().done(sourceUrl, targetUrl, "EXT1 STOPPED", "REP1 STOPPED", "of the source's log");
        Map<String, String> json = flatten(status("--json").done().out());

        assertThat(json)
                .containsEntry("/running", "false")
                .containsEntry("/loadComplete", "true")
                .containsEntry("/replicat/state", "STOPPED")
                .containsEntry("/lagMillis", "null");
        assertThat(Csn.parse(json.get("/appliedCsn")))
                .isEqualTo(Csn.parse(target.value("SELECT csn FROM trailgate.checkpoint")));
        assertThat(Long.parseLong(json.get("/lagBytes"))).isPositive();
    }

    @Test
    void refusedCommandLeavesTheStatusAsItWas() {
        catchUp().done();
        target.execute("DELETE FROM app.ledger");
        source.execute("DELETE FROM app.ledger WHERE account = 3");
        catchUp().stoppedBy("ROW_MISSING", "(account, amount) = (3, 0)");
        catchUp("--tables", "app.account").stoppedBy("OTHER_REPLICATION");
        status().done("REP1 ABENDED", "ROW_MISSING");
    }

    @Test
    void verifyNamesTablesAndKeys() throws IOException {
        catchUp().done();
        verify().done("No differences in 3 tables and 1,200 rows");
        target.execute("""
                DELETE FROM app.transfer WHERE id = 5;
                INSERT INTO app.transfer VALUES (5000, 1, 'extra');
                UPDATE app.transfer SET note = NULL WHERE id = 7;
                INSERT INTO app.ledger VALUES (4, 0);
                CREATE TABLE app.stray (id int)""");
        source.execute("CREATE TABLE app.later (id int)");

        assertThat(verify().ended(1).out())
                .contains("equal    app.account", "DIFFERS  app.transfer: in 3 rows", "(account, amount) = (4, 0)")
                .containsPattern("missing on the target +\\(id\\) = \\(5\\)")
                .containsPattern("only on the target +\\(id\\) = \\(5000\\)")
                .containsPattern("other values +\\(id\\) = \\(7\\)")
                .contains(
                        "app.later: not on the target", "app.stray: not on the source", "Differences in 4 of 5 tables");
        assertThat(flatten(verify("--json", "--tables", "app.transfer").ended(1).out()))
                .containsEntry("/equal", "false")
                .containsEntry("/tables/0/table", "app.transfer")
                .containsEntry("/tables/0/differingRows", "3")
                .containsValues("MISSING", "EXTRA", "CHANGED", "(id) = (5)", "(id) = (5000)", "(id) = (7)");
        verify("--tables", "app.account").done();
        verify("--tables", "app.mistyped").stoppedBy("NO_SUCH_TABLE");
    }

    /** Each value of a JSON text, by its pointer. */
    private static Map<String, String> flatten(String text) throws IOException {
        Map<String, String> values = new HashMap<>();
        try (JsonParser json = new JsonFactory().createParser(text)) {
            while (json.nextToken() != null) {
                if (json.currentToken().isScalarValue()) {
                    values.put(json.getParsingContext().pathAsPointer().toString(), json.getText());
                }
            }
        }
        return values;
    }
}
