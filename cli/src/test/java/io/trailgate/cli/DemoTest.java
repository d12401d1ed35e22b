package io.trailgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.trailgate.core.Folders;
import io.trailgate.embedded.PostgresPrograms;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DemoTest {
    @Test
    void endsVerifiedAndCleanedUp() {
        List<Path> before = scratchFolders();
        try (Running demo = Running.here(Map.of(), "demo", "--seconds", "1")) {
            assertThat(demo.end().done("Following").out())
                    .contains("No differences in 4 tables", "./trailgate replicate");
        }
        assertThat(before).containsAll(scratchFolders());
    }

    private static List<Path> scratchFolders() {
        Path probe = PostgresPrograms.scratchFolder("trailgate-probe-");
        Folders.delete(probe);
        return Folders.list(probe.getParent()).stream()
                .filter(path -> path.toString().contains("trailgate-demo-"))
                .toList();
    }
}
