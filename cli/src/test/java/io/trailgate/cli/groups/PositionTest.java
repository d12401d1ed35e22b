package io.trailgate.cli.groups;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trailgate.core.Csn;
import io.trailgate.deployment.home.Begin;
import io.trailgate.deployment.home.Group;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Groups that are told where to begin. */
class PositionTest extends Deployed {
    private static final String LEDGER = "TABLE app.ledger;";

    private void enter(int amount) {
        source.execute("INSERT INTO app.ledger VALUES (0, " + amount + ")");
    }

    private List<String> arrived() {
        return target.rows("SELECT amount FROM app.ledger ORDER BY 1");
    }

    private Csn now() {
        return Csn.parse(source.value("SELECT pg_current_wal_lsn()"));
    }

    @Test
    void anExtractBeginsAfterACsnOrAtATime() {
        Group extract = extract(LEDGER);
        enter(1);
        Instant time = Instant.now();
        enter(2);
        deployment.extracts().position(extract, new Begin.At(time));
        Group replicat = replicat("REP", "aa", MAP_ALL);
        drain(start(extract), start(replicat));
        assertThat(arrived()).containsExactly("2");

        stop(extract);
        enter(3);
        Csn skipped = now();
        enter(4);
        assertThat(deployment.extracts().position(extract, new Begin.After(skipped)))
                .anyMatch(message -> message.text().contains("left out"));
        start(extract);
        assertAbends(replicat, "TRAIL_GAP");
        deployment.replicats().position(replicat, new Begin.After(skipped), false);
        drain(extract, start(replicat));
        assertThat(arrived()).containsExactly("2", "4");
    }

    @Test
    void anExtractCannotBeginWhereItsSourceHasNoLog() {
        Csn before = now();
        enter(1);
        Group extract = extract(LEDGER);
        for (Begin begin :
                List.of(new Begin.After(before), new Begin.After(Csn.parse("FFF/0")), new Begin.At(Instant.EPOCH))) {
            assertThatThrownBy(() -> deployment.extracts().position(extract, begin))
                    .hasMessageStartingWith("BAD_POSITION:");
        }
    }

    @Test
    void aReplicatGoesBackOnlyIfToldToRepeat() {
        Group extract = start(extract(LEDGER));
        enter(1);
        Csn between = now();
        enter(2);
        Group replicat = replicat("REP", "aa", MAP_ALL);
        drain(extract, start(replicat));
        for (boolean repeat : List.of(false, true)) {
            stop(replicat);
            deployment.replicats().position(replicat, new Begin.After(between), repeat);
            drain(start(replicat));
            assertThat(arrived()).isEqualTo(repeat ? List.of("1", "2", "2") : List.of("1", "2"));
        }
        restart();
        drain(replicat);
        assertThat(arrived()).containsExactly("1", "2", "2");
    }

    @Test
    void theTransactionAtFaultIsSkipped() {
        target.execute("ALTER TABLE app.ledger ADD CHECK (amount <> 2)");
        Group extract = start(extract(LEDGER));
        Group replicat = start(replicat("REP", "aa", MAP_ALL));
        List.of(1, 2, 3).forEach(this::enter);
        assertAbends(replicat, "ROW_REJECTED");
        deployment.replicats().skipTransaction(replicat);
        drain(extract, start(replicat));
        assertThat(arrived()).containsExactly("1", "3");
    }

    @Test
    void purgeWaitsForEveryReaderAndANewOneSeesTheGap() {
        Group extract = start(extract(LEDGER));
        Group replicat = replicat("REP", "aa", MAP_ALL);
        enter(1);
        drain(extract);
        deployment.requests().rollOver(extract);
        until(() -> assertThat(deployment.trails().info("aa").sequences()).containsExactly(0, 1));
        assertThatThrownBy(() -> deployment.trails().erase("aa")).hasMessageContaining("REP");
        drain(start(replicat));
        deployment.trails().erase("aa");
        assertThat(deployment.trails().info("aa").sequences()).containsExactly(1);
        target.execute("CREATE TABLE app.other (LIKE app.ledger)");
        assertCannotStart(replicat("LATE", "aa", "MAP app.ledger, TARGET app.other;"), "TRAIL_GAP");
    }
}
