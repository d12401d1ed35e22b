package io.trailgate.cli.groups;

import static org.assertj.core.api.Assertions.assertThat;

import io.trailgate.core.settings.TablePattern;
import io.trailgate.deployment.home.Group;
import io.trailgate.engine.Statistics;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** {@code HANDLECOLLISIONS}. */
class CollisionTest extends Deployed {
    @Test
    void eachKindIsSettledAndCountedUntilItIsTurnedOff() {
        Group extract = start(extract("TABLE app.account;"));
        target.execute("INSERT INTO app.account VALUES (201, -1), (202, -1), (3, -1), (303, -1), (4, -1)");
        source.execute(
                "INSERT INTO app.account VALUES (200, 1), (201, 1), (202, 1)",
                "DELETE FROM app.account WHERE id = 202",
                "UPDATE app.account SET balance = 1 WHERE id IN (1, 4)",
                "DELETE FROM app.transfer; DELETE FROM app.account WHERE id = 5",
                "UPDATE app.account SET id = id + 300, balance = 1 WHERE id IN (2, 3)");
        Group replicat = start(replicat("REP", "aa", "HANDLECOLLISIONS", MAP_ALL));
        drain(extract, replicat);
        assertThat(target.rows("TABLE app.account ORDER BY id"))
                .containsExactly("4|1", "200|1", "201|1", "302|1", "303|1");
        Statistics.Counts counts = deployment
                .requests()
                .running(replicat)
                .meter()
                .statistics()
                .over(Statistics.Period.TOTAL)
                .get(0);
        assertThat(Stream.of(Statistics.Kind.values()).map(counts::of)).containsExactly(3L, 4L, 2L, 0L, 4L, 2L);
        assertThat(deployment.home().discards(replicat).lines(0))
                .hasSize(2)
                .last()
                .asString()
                .contains("DELETE of (id) = (5)");

        deployment.requests().handleCollisions(replicat, TablePattern.ALL, false);
        source.execute("UPDATE app.account SET balance = 2 WHERE id = 1");
        assertAbends(replicat, "ROW_MISSING");
    }
}
