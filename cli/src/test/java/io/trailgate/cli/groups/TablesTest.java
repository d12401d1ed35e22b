package io.trailgate.cli.groups;

import static org.assertj.core.api.Assertions.assertThat;

import io.trailgate.cli.Bank;
import io.trailgate.core.Csn;
import io.trailgate.core.TableName;
import io.trailgate.core.connector.Upkeep;
import io.trailgate.core.settings.TableSelection;
import io.trailgate.deployment.home.Begin;
import io.trailgate.deployment.home.Group;
import org.junit.jupiter.api.Test;

/** Tables that join and leave groups, and groups that take over from others. */
class TablesTest extends Deployed {
    private static final String ALL = "TABLE app.*;";

    @Test
    void aTableThatJoinsAnExtractIsAGapUntilItIsLoaded() {
        Group extract = start(extract("TABLE app.account;"));
        load("TABLE app.account;");
        Group replicat = start(replicat("REP", "aa", MAP_ALL));
        stop(extract);
        source.execute(Bank.TRANSFER);
        extractFile("EXT", "EXTTRAIL aa", ALL);
        start(extract);
        assertAbends(replicat, "TRAIL_GAP");

        source.execute(Bank.TRANSFER);
        load("TABLE app.ledger;", "TABLE app.transfer;");
        source.execute(Bank.TRANSFER);
        drain(extract, start(replicat));
        assertCopied();
    }

    @Test
    void aTableThatAnotherToolHasLoadedAgainGoesOnFromThere() {
        Group extract = start(extract("TABLE app.ledger;"));
        Group replicat = start(replicat("REP", "aa", MAP_ALL));
        source.execute(Bank.TRANSFER);
        drain(extract, replicat);
        Csn dumped = info(extract).checkpoint().orElseThrow().csn();
        source.execute("INSERT INTO app.ledger VALUES (0, 2)");
        drain(extract, replicat);
        stop(replicat);
        target.execute("DELETE FROM app.ledger WHERE amount = 2");
        try (Upkeep database = deployment.login(TARGET)) {
            database.setInstantiation(new TableName("app", "ledger"), dumped);
        }
        drain(start(replicat));
        restart();
        drain(replicat);
        assertThat(target.rows("SELECT amount FROM app.ledger ORDER BY 1")).containsExactly("2", "7");
    }

    @Test
    void aTableThatWasLeftOutForAWhileCatchesUp() {
        Group extract = start(extract(ALL));
        load(ALL);
        Group replicat = start(replicat("REP", "aa", MAP_ALL));
        source.execute(Bank.TRANSFER);
        drain(extract, replicat);
        stop(replicat);
        replicatFile("REP", "MAPEXCLUDE app.ledger", MAP_ALL);
        source.execute(Bank.TRANSFER);
        drain(extract, start(replicat));
        assertThat(target.value("SELECT count(*) FROM app.ledger")).isEqualTo("101");
        stop(replicat);
        replicatFile("REP", MAP_ALL);
        source.execute(Bank.TRANSFER);
        drain(extract, start(replicat));
        assertCopied();
    }

    @Test
    void aSecondReplicatIsRefusedUntilTheFirstIsDeletedAndThenGoesOnFromIt() {
        Group extract = start(extract(ALL));
        load(ALL);
        Group first = start(replicat("FIRST", "aa", MAP_ALL));
        source.execute(Bank.TRANSFER);
        drain(extract, first);
        Group second = replicat("SECOND", "aa", MAP_ALL);
        assertCannotStart(second, "TABLE_TAKEN");
        delete(first);
        source.execute(Bank.TRANSFER);
        drain(extract, start(second));
        assertCopied();
    }

    @Test
    void oneExtractWritesEachTrailItsOwnTables() {
        Group extract = extract("TABLE app.ledger;", "EXTTRAIL east/bb", "TABLE app.account;", "TABLE app.transfer;");
        bind(extract, "east/bb");
        load(ALL);
        start(extract);
        Group one = start(replicat("ONE", "aa", MAP_ALL));
        Group two = start(replicat("TWO", "./dirdat/east/bb", MAP_ALL));
        source.execute(Bank.TRANSFER, "UPDATE app.account SET balance = 1", Bank.TRANSFER);
        drain(extract, one, two);
        assertCopied();
        assertThat(info(one).records()).isEqualTo(2);
    }

    @Test
    void registeredBeforeItsFileExistsItKeepsTheTablesWithTrandata() {
        try (Upkeep database = deployment.login(SOURCE)) {
            database.addLogging(TableSelection.ALL, false);
        }
        deployment.extracts().register("ext", SOURCE);
        Group extract = deployment.extracts().addCapture("ext", new Begin.Now());
        bind(extract, "aa");
        source.execute(Bank.TRANSFER);
        extractFile("EXT", "EXTTRAIL aa", "TABLE app.ledger;");
        drain(start(extract), start(replicat("REP", "aa", MAP_ALL)));
        assertThat(target.value("SELECT count(*) FROM app.ledger")).isEqualTo("1");
    }

    @Test
    void aPumpKeepsOnlyItsTables() {
        Group extract = start(extract(ALL));
        extractFile("PUMP", "EXTTRAIL bb", "TABLE app.ledger;");
        Group pump = deployment.extracts().addPump("pump", "aa", null);
        bind(pump, "bb");
        start(pump);
        Group replicat = start(replicat("REP", "bb", MAP_ALL));
        source.execute(Bank.TRANSFER);
        drain(extract, replicat);
        assertThat(info(replicat).records()).isEqualTo(1);

        stop(pump);
        source.execute(Bank.TRANSFER);
        drain(extract);
        assertThat(deployment.requests().atEnd(replicat)).isFalse();
    }
}
