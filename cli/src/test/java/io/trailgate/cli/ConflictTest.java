package io.trailgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.trailgate.core.Csn;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A target that was changed behind our back stops the Replicat just before the transaction at fault. */
class ConflictTest extends EndToEnd {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ROW_MISSING | (id) = (200) | DELETE FROM app.account WHERE id = 200 \
              | UPDATE app.account SET balance = 1 WHERE id = 200 | INSERT INTO app.account VALUES (200, 0)
            ROW_MISSING | (id) = (200) | DELETE FROM app.account WHERE id = 200 \
              | DELETE FROM app.account WHERE id = 200 | INSERT INTO app.account VALUES (200, 0)
            ROW_DUPLICATE | (id) = (201) | INSERT INTO app.account VALUES (201, 9) \
              | INSERT INTO app.account VALUES (201, 0), (202, 0) | DELETE FROM app.account WHERE id = 201
            ROW_REJECTED | (id) = (200) | ALTER TABLE app.account ADD CONSTRAINT small CHECK (balance < 999) \
              | UPDATE app.account SET balance = 999 WHERE id = 200 | ALTER TABLE app.account DROP CONSTRAINT small
            """)
    void stopsWithTableKeyAndCsn(String code, String key, String damage, String change, String remedy) {
        source.execute("INSERT INTO app.account VALUES (200, 0)");
        catchUp().done();
        target.execute(damage);
        source.execute(Bank.TRANSFER);
        String earlier = source.digest("app").get("ledger");
        String from = source.value("SELECT pg_current_wal_lsn()");
        source.execute("INSERT INTO app.ledger VALUES (0, 0); " + change);
        String to = source.value("SELECT pg_current_wal_lsn()");
        source.execute(Bank.TRANSFER);

        Outcome stop = catchUp().stoppedBy(code, "app.account", key, "start it again");

        Csn named = Csn.parse(stop.err().replaceAll("(?s).*stopped before CSN (\\S+):.*", "$1"));
        assertThat(named.number())
                .isBetween(Csn.parse(from).number() + 1, Csn.parse(to).number());
        assertThat(target.digest("app")).containsEntry("ledger", earlier);
        status().done("REP1 ABENDED", key);

        target.execute(remedy);
        catchUp().done();
        assertCopied();
    }

    @Test
    void loadThatTheTargetRefusesResumesOnceItIsMended() {
        target.execute(
                "CREATE SCHEMA app; CREATE TABLE app.ledger (account int CONSTRAINT few CHECK (account < 9), amount int)");
        catchUp().stoppedBy("LOAD_REJECTED", "app.ledger", "few");
        target.execute("ALTER TABLE app.ledger DROP CONSTRAINT few");
        catchUp().done();
        assertCopied();
    }
}
