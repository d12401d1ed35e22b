package io.trailgate.cli.groups;

import static org.assertj.core.api.Assertions.assertThat;

import io.trailgate.core.Csn;
import io.trailgate.core.TableName;
import io.trailgate.core.connector.Upkeep;
import io.trailgate.deployment.home.Begin;
import io.trailgate.deployment.home.Group;
import io.trailgate.deployment.work.State;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Ordinary commands in a mistaken order. None may lose or double a transaction unnoticed. */
class MistakeTest extends Deployed {
    private static final String LEDGER = "TABLE app.ledger;";

    private void enter(int amount) {
        source.execute("INSERT INTO app.ledger VALUES (0, " + amount + ")");
    }

    private List<String> arrived() {
        return target.rows("SELECT amount FROM app.ledger WHERE amount < 0 ORDER BY 1 DESC");
    }

    private Csn checkpoint(Group group) {
        return info(group).checkpoint().orElseThrow().csn();
    }

    private void vouchForLedger(Csn csn) {
        try (Upkeep database = deployment.login(TARGET)) {
            database.setInstantiation(new TableName("app", "ledger"), csn);
        }
    }

    @Test
    void changesThatAreStartedFirstWaitForTheLoad() {
        Group extract = start(extract(LEDGER));
        enter(-1);
        readTables(LEDGER);
        enter(-2);
        Group replicat = start(replicat("REP", "aa", MAP_ALL));
        assertThat(info(replicat).detail()).startsWith("TABLE_LOADING").contains("trail ld");
        drain(start(replicat("RLOAD", "ld", MAP_ALL)), extract, replicat);
        assertThat(arrived()).containsExactly("-1", "-2");
    }

    @Test
    void aTableThatIsMappedLateWithNoLoadIsAGap() {
        Group extract = start(extract(LEDGER, "TABLE app.account;"));
        Csn before = checkpoint(extract);
        Group replicat = start(replicat("REP", "aa", "MAPEXCLUDE app.ledger", MAP_ALL));
        enter(-1);
        drain(extract, replicat);
        stop(replicat);
        replicatFile("REP", MAP_ALL);
        assertCannotStart(replicat, "TRAIL_GAP");
        vouchForLedger(before);
        drain(start(replicat));
        assertThat(arrived()).containsExactly("-1");
    }

    @Test
    void skippingATransactionSkipsNoGap() {
        Group extract = start(extract("TABLE app.account;"));
        Group replicat = start(replicat("REP", "aa", MAP_ALL));
        stop(extract);
        enter(-1);
        extractFile("EXT", "EXTTRAIL aa", "TABLE app.account;", LEDGER);
        start(extract);
        enter(-2);
        drain(extract);
        assertAbends(replicat, "TRAIL_GAP");
        deployment.replicats().skipTransaction(replicat);
        assertCannotStart(replicat, "TRAIL_GAP");
    }

    @Test
    void takingOverFromARunningReplicatStopsItAndRepeatsNothing() {
        Group extract = start(extract(LEDGER));
        Csn stale = checkpoint(extract);
        Group first = start(replicat("FIRST", "aa", MAP_ALL));
        enter(-1);
        drain(extract, first);
        Group second = replicat("SECOND", "aa", MAP_ALL);
        deployment.replicats().position(second, new Begin.After(stale), false);
        start(second);
        enter(-2);
        drain(extract, second);
        assertAbends(first, "FENCED");
        assertCannotStart(first, "TABLE_TAKEN");
        assertThat(arrived()).containsExactly("-1", "-2");
    }

    @Test
    void anInstantiationCsnStopsTheReplicatThatHasTheTable() {
        Group extract = start(extract(LEDGER));
        Group replicat = start(replicat("REP", "aa", MAP_ALL));
        vouchForLedger(checkpoint(extract));
        enter(-1);
        assertAbends(replicat, "FENCED");
        drain(extract, start(replicat));
        assertThat(arrived()).containsExactly("-1");
    }

    @Test
    void ofReplicatsThatBeginAtOnceOneGetsTheTable() {
        Group extract = extract(LEDGER);
        List<Group> rivals = Stream.of("A", "B", "C", "D")
                .map(name -> start(replicat(name, "aa", MAP_ALL)))
                .toList();
        enter(-1);
        start(extract);
        until(() -> assertThat(rivals)
                .filteredOn(rival -> info(rival).detail().startsWith("TABLE_TAKEN")
                        && info(rival).state() == State.ABENDED)
                .hasSize(3));
        until(() -> assertThat(arrived()).containsExactly("-1"));
    }

    @Test
    void aNewRegistrationOrANewExtractOnTheOldTrailIsAGap() {
        Group extract = extract(LEDGER);
        deployment.extracts().position(extract, new Begin.Now());
        start(extract);
        Group replicat = start(replicat("REP", "aa", MAP_ALL));
        stop(extract);
        deployment.extracts().unregister("ext");
        enter(-1);
        deployment.extracts().register("ext", SOURCE);
        drain(start(extract));
        assertAbends(replicat, "TRAIL_GAP");
        deployment.replicats().position(replicat, new Begin.Now(), false);
        drain(start(replicat));

        delete(extract);
        enter(-2);
        drain(start(extract(LEDGER)));
        assertAbends(replicat, "TRAIL_GAP");
    }

    @Test
    void aTrailThatIsAddedLaterJoinsALoadOnlyFromItsStart() {
        Group extract = start(extract("TABLE app.account;"));
        load(LEDGER);
        stop(extract);
        enter(-1);
        extractFile("EXT", "EXTTRAIL aa", "TABLE app.account;", "EXTTRAIL bb", LEDGER);
        bind(extract, "bb");
        drain(start(extract));
        assertCannotStart(replicat("REP", "bb", MAP_ALL), "TRAIL_GAP");
    }

    @Test
    void handlingCollisionsDoesNotLoadAKeylessTableTwice() {
        enter(-1);
        load(LEDGER);
        assertCannotStart(replicat("AGAIN", "ld", "HANDLECOLLISIONS", MAP_ALL), "TARGET_NOT_EMPTY");
        assertThat(arrived()).containsExactly("-1");
    }
}
