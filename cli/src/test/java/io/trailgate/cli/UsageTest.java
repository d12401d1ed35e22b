package io.trailgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Wrong usage has status 2, says what is wrong, and never repeats a password. No database is reached. */
class UsageTest {
    private static final String URL = "postgresql://me:hunter2@127.0.0.1:1/db";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            replicat $ $                          | replicate
            replicate $                           | TARGET
            replicate $ $ $                       | Unmatched argument
            replicate $ $ --jobs 0                | --jobs
            replicate $ $ --jobs $                | --jobs
            replicate $ $ --max-rate fast         | --max-rate
            replicate $ $ --overwrite --no-load   | Choose one
            replicate $ $ --tables app.           | --tables
            replicate $ $ --rename-schema app     | --rename-schema
            replicate $ me:hunter2@127.0.0.1      | TARGET: That is not a database URL
            verify db2://me:hunter2@127.0.0.1/x $ | no connector for db2
            status $                              | Unmatched argument
            demo --seconds -1                     | --seconds
            """)
    void wrongUsage(String line, String shown) {
        Outcome outcome = run(line.replace("$", URL).split(" +", -1)).ended(2, shown);
        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.err()).doesNotContain("hunter2");
    }

    @Test
    void helpIsAResultOnlyWhenAskedFor() {
        assertThat(run("replicate", "--help").done().out()).contains("--until-caught-up");
        assertThat(run().ended(2).err()).contains("replicate", "status", "verify", "remove");
    }

    @ParameterizedTest
    @ValueSource(strings = {"status", "remove"})
    void missingHomeIsAFailure(String command, @TempDir Path folder) {
        run(command, "--home", folder.toString()).stoppedBy("NO_REPLICATION");
        assertThat(folder).isEmptyDirectory();
    }

    private static Outcome run(String... arguments) {
        return Running.here(Map.of(), arguments).end();
    }
}
