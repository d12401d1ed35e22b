package io.trailgate.postgres;

import io.trailgate.testkit.contract.CaptureContract;
import io.trailgate.testkit.contract.HeartbeatContract;
import io.trailgate.testkit.contract.LoggingContract;
import io.trailgate.testkit.contract.MarkContract;
import io.trailgate.testkit.contract.RegistrationContract;
import io.trailgate.testkit.contract.ReselectionContract;
import io.trailgate.testkit.contract.SnapshotContract;
import io.trailgate.testkit.contract.StreamContract;
import io.trailgate.testkit.contract.WriterContract;
import org.junit.jupiter.api.Nested;

class PostgresContractTest {
    @Nested
    class Registering extends RegistrationContract {
        Registering() {
            super(new PostgresFixture());
        }
    }

    @Nested
    class Capturing extends CaptureContract {
        Capturing() {
            super(new PostgresFixture());
        }
    }

    @Nested
    class Snapshots extends SnapshotContract {
        Snapshots() {
            super(new PostgresFixture());
        }
    }

    @Nested
    class Streams extends StreamContract {
        Streams() {
            super(new PostgresFixture());
        }
    }

    @Nested
    class Logging extends LoggingContract {
        Logging() {
            super(new PostgresFixture());
        }
    }

    @Nested
    class Reselecting extends ReselectionContract {
        Reselecting() {
            super(new PostgresFixture());
        }
    }

    @Nested
    class Marks extends MarkContract {
        Marks() {
            super(new PostgresFixture());
        }
    }

    @Nested
    class Heartbeats extends HeartbeatContract {
        Heartbeats() {
            super(new PostgresFixture());
        }
    }

    @Nested
    class Writers extends WriterContract {
        Writers() {
            super(new PostgresFixture());
        }
    }
}
