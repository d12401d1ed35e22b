package io.trailgate.transport;

import static io.trailgate.transport.Ends.only;
import static io.trailgate.transport.Ends.table;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trailgate.core.Folders;
import io.trailgate.core.Heartbeat;
import io.trailgate.core.settings.TableSelection;
import io.trailgate.trail.TrailHeader;
import io.trailgate.trail.TrailWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Trails that are rewritten on the way. */
class FilterTest {
    private Ends ends;

    @BeforeEach
    void create(@TempDir Path folder) {
        ends = new Ends(folder);
    }

    @AfterEach
    void stop() {
        ends.close();
    }

    @Test
    void otherTablesStayBehindAndAllElsePasses() throws IOException {
        ends.create(true, "secret", "a");
        try (TrailWriter writer = ends.source.openWriter(1000)) {
            Ends.insert(writer, 1, 10);
            writer.commit();
            writer.heartbeat(new Heartbeat("EXT", 1, 2));
            writer.position(TrailHeader.LOAD_END);
        }
        ends.ship(only("a"));
        ends.ship(only("a", "secret"));
        assertThat(Ends.read(ends.target, 0)).containsExactly("1a", "beat");
        assertThat(ends.target.end().orElseThrow().csn()).isEqualTo(TrailHeader.LOAD_END);
        assertThat(ends.target.sequences()).containsExactly(0);
        assertThat(Files.readString(ends.target.file(0), ISO_8859_1)).doesNotContain("secret");
    }

    @Test
    void copiesUntilTheSourceGainsAnotherTable() {
        ends.create(false, "a");
        ends.start(only("a"));
        ends.write(100_000, 10, 1);
        ends.awaitDelivery();
        ends.assertSameFiles();
        try (TrailWriter writer = ends.source.openWriter(1000)) {
            writer.roll(List.of(table("b", 1), table("a", 0)), "");
        }
        ends.write(1, 10, 2, 3);
        ends.awaitDelivery();
        assertThat(Ends.read(ends.target, 0)).containsExactly("1a", "2a", "3a");
        assertThat(ends.target.header().tables()).containsExactly(table("a", 0));
    }

    @Test
    void aNewlyAdmittedTableIsCoveredOnlyFromThereOn() {
        ends.create(false, "a", "b");
        ends.write(1, 10, 1);
        ends.ship(only("a"));
        ends.write(1, 10, 2);
        ends.ship(Ends.ALL);
        assertThat(ends.target.header().tables()).containsExactly(table("a", 0), table("b", 1));
        ends.write(1, 10, 3);
        ends.ship(only("b"));
        assertThat(ends.target.header().tables()).containsExactly(table("b", 1));
        Folders.delete(ends.folder.resolve("work"));
        ends.write(1, 10, 4);
        ends.ship(only("b"));
        assertThat(ends.target.header().tables()).containsExactly(table("b", 3));
        assertThat(Ends.read(ends.target, 0)).containsExactly("1a", "2a", "2b", "3b", "4b");
    }

    @Test
    void aLoadCannotChangeItsTablesHalfway() {
        ends.create(true, "a", "b");
        ends.write(1, 10, 1);
        ends.ship(only("a"));
        ends.write(1, 10, 2);
        ends.ship(only("a"));
        ends.start(Ends.ALL);
        ends.assertBothStop("OTHER_SELECTION", "bb", "aa");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theTargetIsEncryptedIfAskedOrIfTheSourceIs(boolean asked) {
        ends.source.encrypt(!asked);
        ends.create(false, "a", "b");
        ends.write(1, 10, 1);
        ends.ship(asked ? new Shipping(TableSelection.ALL, null, false, true) : only("a"));
        assertThatThrownBy(ends.target::header).hasMessageStartingWith("KEY_MISSING");
        assertThat(Ends.read(ends.readable(), 0)).isEqualTo(asked ? List.of("1a", "1b") : List.of("1a"));
    }
}
