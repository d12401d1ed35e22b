package io.trailgate.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.trailgate.core.Heartbeat;
import io.trailgate.core.StopSignal;
import io.trailgate.core.connector.Applier;
import io.trailgate.core.connector.Upkeep;
import io.trailgate.core.connector.Upkeep.Heartbeats;
import io.trailgate.core.settings.TableSelection;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** How heartbeats are made on a source and recorded on a target. */
public abstract class HeartbeatContract extends TargetContract {
    private static final Heartbeat FIRST = new Heartbeat("EXT", 1_700_000_000_000_001L, 1_700_000_000_500_003L);
    private static final Heartbeat SECOND = new Heartbeat("EXT", 1_700_000_060_000_001L, 1_700_000_060_500_003L);
    private static final Duration DAY = Duration.ofDays(1);

    protected HeartbeatContract(Fixture fixture) {
        super(fixture);
    }

    @Test
    void eachExtractBeatsWhenItIsDue() {
        List<String> before = application.database.footprint();
        try (Upkeep upkeep = fixture.connector().openUpkeep(application.database.url(), new StopSignal())) {
            assertThat(source.beat("ONE")).isEmpty();
            upkeep.setHeartbeats(null, Heartbeats.DEFAULT);
            assertThat(upkeep.heartbeats()).contains(Heartbeats.DEFAULT);
            long first = source.beat("ONE").orElseThrow();
            assertThat(Duration.ofMillis(first / 1000 - System.currentTimeMillis())
                            .abs())
                    .isLessThan(Duration.ofMinutes(20));
            assertThat(source.beat("ONE")).isEmpty();
            assertThat(source.beat("TWO")).isPresent();
            upkeep.setHeartbeats(null, new Heartbeats(Duration.ZERO, DAY, DAY, false));
            assertThat(source.beat("ONE").orElseThrow()).isGreaterThan(first);
            upkeep.setHeartbeats(null, new Heartbeats(Duration.ZERO, DAY, DAY, true));
            assertThat(source.beat("ONE")).isEmpty();
            assertThat(source.tables(TableSelection.ALL)).hasSize(4);
            upkeep.dropHeartbeats();
            assertThat(upkeep.heartbeats()).isEmpty();
        }
        assertThat(application.database.footprint()).isEqualTo(before);
    }

    @Test
    void anApplierRecordsArrivalsWhileThereAreTables() {
        try (Applier applier = newStream().connect()) {
            applier.heartbeat("REP", FIRST);
            targetUpkeep.setHeartbeats(schema(), Heartbeats.DEFAULT);
            applier.heartbeat("REP", FIRST);
            applier.heartbeat("REP", SECOND);
            assertThat(targetUpkeep.heartbeatSamples()).isEmpty();
            applier.commit();
            assertThat(targetUpkeep.heartbeatSamples()).singleElement().satisfies(sample -> {
                assertThat(sample.heartbeat()).isEqualTo(SECOND);
                assertThat(sample.replicat()).isEqualTo("REP");
                assertThat(sample.replicatMicros()).isGreaterThan(SECOND.extractMicros());
            });
            assertThat(
                            copy.rows(
                                    "gg_lag WHERE incoming_path = 'EXT ==> REP' AND incoming_lag > 0 AND incoming_heartbeat_age >= incoming_lag"))
                    .hasSize(1);
            assertThat(copy.rows("gg_lag_history")).hasSize(2);
            targetUpkeep.deleteHeartbeatSamples("REP");
            assertThat(targetUpkeep.heartbeatSamples()).isEmpty();

            copy.commit("DROP VIEW gg_lag", "DROP TABLE gg_heartbeat");
            writer(applier, "item").applyInOrder(TextRows.inserts("1|a"));
            applier.heartbeat("REP", SECOND);
            applier.commit();
        }
        assertThat(copy.rows("item")).containsExactly("1|a");
    }

    @Test
    void historyIsPurgedAfterItsRetentionAtThePurgeFrequency() {
        try (Applier applier = newStream().connect()) {
            for (Duration purgeFrequency : List.of(DAY, DAY, Duration.ZERO)) {
                targetUpkeep.setHeartbeats(schema(), new Heartbeats(DAY, Duration.ZERO, purgeFrequency, true));
                int before = copy.rows("gg_heartbeat_history").size();
                applier.heartbeat("REP", FIRST);
                applier.commit();
                assertThat(copy.rows("gg_heartbeat_history")).hasSize(purgeFrequency.isZero() ? 1 : before + 1);
            }
        }
    }

    private String schema() {
        return copy.database.table("item").schema();
    }
}
