package io.trailgate.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.trailgate.core.Column;
import io.trailgate.core.Findings;
import io.trailgate.core.PortableType;
import io.trailgate.core.TableDefinition;
import io.trailgate.core.connector.CaptureRequest;
import io.trailgate.core.connector.Source;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a {@link Source} says of its tables, what it changes in its database, and that all of it can be undone. */
public abstract class RegistrationContract extends SourceContract {
    protected RegistrationContract(Fixture fixture) {
        super(fixture);
    }

    @Test
    void tablesComeInOrderWithTheirKeysAndTypes() {
        List<TableDefinition> tables = source.tables(application.selection());
        assertThat(tables)
                .extracting(TableDefinition::name)
                .isEqualTo(Stream.of("document", "item", "tally")
                        .map(application.database::table)
                        .toList());
        assertThat(tables).extracting(TableDefinition::id).doesNotHaveDuplicates();
        assertThat(tables).extracting(TableDefinition::keyless).containsExactly(false, false, true);
        assertThat(tables.get(1).columns()).extracting(Column::key).containsExactly(true, false);
        assertThat(tables.get(1).columns().get(1).type()).isEqualTo(PortableType.TEXT);
    }

    @Test
    void checkingChangesNothing() {
        List<String> before = application.database.footprint();
        Findings findings = new Findings();
        source.check(capture, application.selection(), findings);
        assertThat(findings.problems()).isEmpty();
        assertThat(application.database.footprint()).isEqualTo(before);
    }

    @Test
    void registeringCanBeRepeated() {
        register();
        Source.Registration again = register();
        application.commit("INSERT INTO tally VALUES (1, 'a')", "DELETE FROM tally");
        assertThat(changes(again)).containsExactly(List.of("INSERT tally 1|a", "DELETE tally 1|a"));
    }

    @Test
    void unregisteringLeavesNothingAndCanBeRepeated() {
        List<String> before = application.database.footprint();
        register();
        Source.Registration registration = register();
        application.commit("INSERT INTO tally VALUES (1, 'a')");
        assertThat(changes(registration)).hasSize(1);
        snapshotForLoad(registration.tables()).close();
        unregister();
        unregister();
        // A server may take a moment to clear up after a connection that has closed.
        await().pollDelay(Duration.ZERO)
                .untilAsserted(
                        () -> assertThat(application.database.footprint()).isEqualTo(before));
        application.commit("UPDATE tally SET name = 'b'");
        assertThat(application.rows("tally")).containsExactly("1|b");
    }

    @Test
    void aChangedDefinitionIsDrift() {
        CaptureRequest request = request(register());
        application.commit("ALTER TABLE other ADD extra INTEGER");
        assertThat(source.drift(request)).isEmpty();
        application.commit("ALTER TABLE item ADD extra INTEGER");
        assertThat(source.drift(request).orElseThrow().problem().what())
                .contains(application.database.table("item").toString());
    }
}
