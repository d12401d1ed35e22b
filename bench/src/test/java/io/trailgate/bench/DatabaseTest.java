package io.trailgate.bench;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trailgate.embedded.PostgresPrograms;
import java.util.List;
import org.junit.jupiter.api.Test;

class DatabaseTest {
    private static final String SCHEMA = "CREATE TABLE t (n int, s text); CREATE INDEX i ON t (n);";

    @Test
    void aCopyThatDiffersFailsTheRun() {
        try (Scope scope = new Scope()) {
            Lab lab = new Lab(scope, PostgresPrograms.unpackBundled(scope.folder()));
            Database source = lab.source(SCHEMA + "INSERT INTO t VALUES (1, 'a'), (1, 'a'), (2, NULL)");
            List<String> faults = List.of(
                    "UPDATE t SET s = '' WHERE n = 2",
                    "UPDATE t SET s = 'b' WHERE n = 1",
                    "DELETE FROM t WHERE n = 2",
                    "DROP INDEX i");
            for (String fault : faults) {
                Database copy = lab.target(
                        "copy" + faults.indexOf(fault), SCHEMA + "INSERT INTO t VALUES (2, NULL), (1, 'a'), (1, 'a')");
                source.requireEqual(copy);
                copy.execute(fault);
                assertThatThrownBy(() -> source.requireEqual(copy), fault).hasMessageContaining("differs");
            }
        }
    }
}
