package io.trailgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class SimulatedPoolerTest extends EndToEnd {
    @Test
    void transactionPoolerIsRefusedOnEitherSide() throws IOException {
        sourceUrl = later(new SimulatedPooler(source)).url();
        targetUrl = later(new SimulatedPooler(target)).url();
        Outcome refused = catchUp().stoppedBy("TRANSACTION_POOLER", "another server session", "own host and port");
        assertThat(refused.codes()).hasSize(2);
        assertNothingOfOursIsLeft();
    }
}
