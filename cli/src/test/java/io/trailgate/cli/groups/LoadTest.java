package io.trailgate.cli.groups;

import static org.assertj.core.api.Assertions.assertThat;

import io.trailgate.cli.Bank;
import io.trailgate.core.TableName;
import io.trailgate.core.connector.Upkeep;
import io.trailgate.deployment.home.Credential;
import io.trailgate.deployment.home.Group;
import org.junit.jupiter.api.Test;

/** Load Extracts, and the marks that join a load to the changes after it. */
class LoadTest extends Deployed {
    private static final String ALL = "TABLE app.*;";

    @Test
    void changesJoinALoadWithNoPositionGiven() {
        Group extract = start(extract(ALL));
        Group replicat;
        Bank bank = new Bank(source);
        try (bank) {
            until(() -> assertThat(info(extract).records()).isGreaterThan(50));
            load(ALL);
            replicat = start(replicat("REP", "aa", MAP_ALL));
            drain(replicat);
        }
        drain(extract, replicat);
        assertCopied();
    }

    @Test
    void aLoadFromBeforeTheRegistrationIsAGap() {
        load(ALL);
        source.execute(Bank.TRANSFER);
        drain(start(extract(ALL)));
        assertCannotStart(replicat("REP", "aa", MAP_ALL), "TRAIL_GAP");
    }

    @Test
    void aFilledTableIsNotLoadedTwice() {
        load(ALL);
        assertCannotStart(replicat("AGAIN", "ld", MAP_ALL), "TARGET_NOT_EMPTY");
        assertCopied();
    }

    @Test
    void anUnfinishedLoadHoldsChangesBackAndIsReplacedWhole() {
        Group extract = start(extract(ALL));
        source.execute("INSERT INTO app.ledger SELECT n, n FROM generate_series(1, 150000) n");
        target.execute("ALTER TABLE app.ledger ADD CONSTRAINT small CHECK (amount < 140000)");
        readTables(ALL);
        Group loader = replicat("RLOAD", "ld", MAP_ALL);
        deployment.groups().launch(loader);
        assertAbends(loader, "ROW_REJECTED");
        assertThat(target.value("SELECT count(*) > 0 FROM app.ledger")).isEqualTo("t");

        Group replicat = start(replicat("REP", "aa", MAP_ALL));
        assertThat(info(replicat).detail()).startsWith("TABLE_LOADING");

        target.execute("ALTER TABLE app.ledger DROP CONSTRAINT small");
        source.execute(Bank.TRANSFER);
        readTables(ALL);
        drain(start(loader));
        assertThat(info(loader).detail()).isEqualTo("load complete");
        source.execute(Bank.TRANSFER);
        drain(extract, replicat);
        assertCopied();
    }

    @Test
    void aLoadThatStartsOverLeavesTheRowsOfAnother() {
        source.execute(
                "CREATE TABLE app.annex AS SELECT 0 AS account, 1 AS amount; INSERT INTO app.ledger VALUES (0, -1)");
        target.execute("ALTER TABLE app.ledger ADD CONSTRAINT positive CHECK (amount >= 0)");
        readTables("TABLE app.ledger;", "TABLE app.annex;");
        Group loader = replicat("RLOAD", "ld", "MAP app.ledger, TARGET app.ledger;");
        deployment.groups().launch(loader);
        assertAbends(loader, "ROW_REJECTED");
        delete(loader);
        drain(start(replicat("ANNEX", "ld", "HANDLECOLLISIONS", "MAP app.annex, TARGET app.ledger;")));

        assertCannotStart(replicat("RLOAD", "ld", "MAP app.ledger, TARGET app.ledger;"), "TARGET_NOT_EMPTY");
        assertThat(target.value("SELECT sum(amount) FROM app.ledger")).isEqualTo("1");
    }

    @Test
    void partitionsAreLoadedAndFollowedIntoOneTableOfTheSameDatabase() {
        source.execute("""
            CREATE TABLE app.reading (id int PRIMARY KEY) PARTITION BY RANGE (id);
            CREATE TABLE app.low PARTITION OF app.reading FOR VALUES FROM (0) TO (10);
            CREATE TABLE app.high PARTITION OF app.reading DEFAULT;
            INSERT INTO app.reading VALUES (1), (2), (11);
            CREATE SCHEMA copy; CREATE TABLE copy.reading (id int PRIMARY KEY)""");
        deployment.home().credentials().put(TARGET, new Credential(source.url(), ""));
        Group extract = start(extract("TABLE app.reading;"));
        source.execute("UPDATE app.reading SET id = 12 WHERE id = 1");
        readTables("TABLE app.reading;");
        drain(start(replicat("RLOAD", "ld", "MAP app.reading, TARGET copy.*;")));
        source.execute("UPDATE app.reading SET id = 3 WHERE id = 11");
        drain(extract, start(replicat("REP", "aa", "MAP app.reading, TARGET copy.*;")));
        assertThat(source.rows("TABLE copy.reading ORDER BY 1")).containsExactly("2", "3", "12");
    }

    @Test
    void aLoadGoesOnFromItsLastChunk() {
        source.execute("INSERT INTO app.ledger SELECT n, n FROM generate_series(1, 150000) n");
        target.execute("ALTER TABLE app.ledger ADD CONSTRAINT small CHECK (amount < 140000)");
        readTables(ALL);
        Group loader = replicat("RLOAD", "ld", MAP_ALL);
        deployment.groups().launch(loader);
        assertAbends(loader, "ROW_REJECTED");
        target.execute("ALTER TABLE app.ledger DROP CONSTRAINT small");
        drain(start(loader));
        assertThat(info(loader).records()).isLessThan(100_000);
        assertCopied();
    }

    @Test
    void aPredicateAndAViewAreLoadedAndCounted() {
        source.execute("CREATE VIEW app.rich AS SELECT id FROM app.account WHERE id > 90");
        target.execute("CREATE TABLE app.rich (id int)");
        Group extract = start(extract("TABLE app.account;"));
        load("TABLE app.account, SQLPREDICATE 'WHERE id <= 10';", "TABLE app.rich;");
        assertThat(target.rows("SELECT count(*) FROM app.account UNION ALL SELECT sum(id) FROM app.rich"))
                .containsExactly("10", "955");
        assertThat(report(deployment.groups().named("load", kind -> true, "load")))
                .containsPattern("OGG-05379 .* LSN \\w+/\\w+")
                .containsPattern("From table app.account:\\s+# +inserts: +10\n");
        drain(extract);
        assertCannotStart(replicat("REP", "aa", MAP_ALL), "OTHER_SELECTION");
    }

    @Test
    void anotherToolsLoadIsVouchedFor() {
        Group extract = start(extract("TABLE app.ledger;"));
        source.execute("TRUNCATE app.ledger; INSERT INTO app.ledger VALUES (1, 1)");
        target.execute("INSERT INTO app.ledger VALUES (1, 1)");
        drain(extract);
        try (Upkeep database = deployment.login(TARGET)) {
            database.setInstantiation(
                    new TableName("app", "ledger"),
                    info(extract).checkpoint().orElseThrow().csn());
        }
        source.execute("INSERT INTO app.ledger VALUES (2, 2)");
        drain(extract, start(replicat("REP", "aa", MAP_ALL)));
        assertThat(target.rows("TABLE app.ledger ORDER BY 1")).containsExactly("1|1", "2|2");
    }
}
