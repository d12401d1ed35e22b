package io.trailgate.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trailgate.core.Csn;
import io.trailgate.core.StopSignal;
import io.trailgate.core.connector.Source;
import io.trailgate.core.connector.Upkeep;
import io.trailgate.core.settings.TableSelection;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What an {@link Upkeep} does on a source. */
public abstract class LoggingContract extends SourceContract {
    private final Upkeep upkeep;

    protected LoggingContract(Fixture fixture) {
        super(fixture);
        upkeep = fixture.connector().openUpkeep(application.database.url(), new StopSignal());
    }

    @AfterEach
    void closeUpkeep() {
        upkeep.close();
    }

    @Test
    void loggingIsRaisedOnlyWhereNeededAndCanBeUndone() {
        List<String> before = application.database.footprint();
        TableSelection both = application.selection("item", "tally");
        assertThat(upkeep.addLogging(both, false))
                .extracting(LoggingContract::changed)
                .containsExactly(false, true);
        assertThat(upkeep.addLogging(both, false)).noneMatch(LoggingContract::changed);
        assertThat(upkeep.addLogging(both, true))
                .extracting(LoggingContract::changed)
                .containsExactly(true, false);
        assertThat(upkeep.logging(application.selection()))
                .extracting(Upkeep.Logging::added)
                .containsExactly(false, true, true);
        assertThat(upkeep.tables(TableSelection.ALL)).hasSize(4);
        assertThat(upkeep.removeLogging(both))
                .allMatch(LoggingContract::changed)
                .noneMatch(Upkeep.Logging::added);
        assertThat(upkeep.removeLogging(both)).noneMatch(LoggingContract::changed);
        assertThat(application.database.footprint()).isEqualTo(before);
    }

    /** Add and Delete logging, Register and Unregister a capture. */
    @ParameterizedTest
    @ValueSource(strings = {"ARDU", "ARUD", "RADU", "RAUD", "RADAUD"})
    void whicheverGoesLastRestoresTheTables(String order) {
        List<String> before = application.database.footprint();
        TableSelection tally = application.selection("tally");
        String original = upkeep.logging(tally).get(0).now();
        for (int step = 0; step < order.length(); step++) {
            switch (order.charAt(step)) {
                case 'A' -> upkeep.addLogging(application.selection(), true);
                case 'D' -> upkeep.removeLogging(application.selection());
                case 'R' -> register();
                default -> unregister();
            }
            application.commit("INSERT INTO tally VALUES (1, 'a')", "UPDATE tally SET id = 2", "DELETE FROM tally");
            assertThat(upkeep.logging(tally).get(0).now().equals(original)).isEqualTo(step == order.length() - 1);
        }
        assertThat(application.database.footprint()).isEqualTo(before);
    }

    @Test
    void loggingDoesNotDisturbACapture() {
        Source.Registration registration = register();
        upkeep.addLogging(application.selection(), true);
        application.commit("INSERT INTO item VALUES (1, 'a')", "UPDATE item SET name = 'b'");
        upkeep.removeLogging(application.selection());
        assertThat(source.drift(request(registration))).isEmpty();
        assertThat(changes(registration)).containsExactly(List.of("INSERT item 1|a", "UPDATE item 1 to 1|b"));
    }

    @Test
    void aPatternThatSelectsNothingChangesNothing() {
        List<String> before = application.database.footprint();
        assertThatThrownBy(() -> upkeep.addLogging(application.selection("tally", "absent"), false))
                .hasMessageStartingWith("NO_SUCH_TABLE:")
                .hasMessageContaining("absent");
        assertThat(application.database.footprint()).isEqualTo(before);
    }

    @Test
    void transactionsThatHaveWrittenAreOpenOldestFirst() throws SQLException {
        Csn before = upkeep.currentCsn();
        try (Connection first = application.begin();
                Connection second = application.begin();
                Connection reader = application.begin()) {
            SampleDatabase.run(reader, "SELECT * FROM item");
            SampleDatabase.run(first, "INSERT INTO item VALUES (1, 'a')");
            Upkeep.OpenTransaction oldest = upkeep.openTransactions().get(0);
            SampleDatabase.run(second, "INSERT INTO item VALUES (2, 'b')");
            assertThat(upkeep.openTransactions()).hasSize(2).startsWith(oldest);
            first.commit();
            second.commit();
        }
        assertThat(upkeep.openTransactions()).isEmpty();
        assertThat(upkeep.currentCsn()).isGreaterThan(before);
    }

    private static boolean changed(Upkeep.Logging logging) {
        return !logging.was().equals(logging.now());
    }
}
