package io.trailgate.cli.groups;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trailgate.cli.Bank;
import io.trailgate.core.connector.Upkeep;
import io.trailgate.core.settings.Alias;
import io.trailgate.deployment.home.Group;
import io.trailgate.deployment.home.Management;
import io.trailgate.deployment.work.State;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** What the deployment does by itself. */
class SupervisionTest extends Deployed {
    @Test
    void onlyTheGroupsThatWereRunningRunAgain() {
        Group extract = start(extract("TABLE app.ledger;"));
        Group replicat = start(replicat("REP", "aa", MAP_ALL));
        stop(replicat);
        restart();
        drain(extract);
        assertThat(info(replicat).state()).isEqualTo(State.STOPPED);
        assertThat(info(replicat).checkpoint()).isPresent();

        deployment
                .home()
                .profiles()
                .add("auto", new Management(true, Duration.ZERO, false, 0, Duration.ZERO, Duration.ZERO, true));
        deployment.groups().alter(replicat, group -> group.with(Group.PROFILE, "auto"));
        restart();
        until(() -> assertThat(info(replicat).state()).isEqualTo(State.RUNNING));
    }

    @Test
    void anAbendIsRestartedAsOftenAsItsProfileSaysAndHoldsUpNoOtherGroup() {
        Group extract = start(extract("TABLE app.account;", "TABLE app.ledger;"));
        Group sound = start(replicat("SOUND", "aa", "MAP app.ledger, TARGET app.*;"));
        Group failing = replicat("FAILING", "aa", "MAP app.account, TARGET app.*;");
        var twice = new Management(false, Duration.ZERO, true, 2, Duration.ZERO, Duration.ofMinutes(1), true);
        start(deployment.groups().alter(failing, group -> group.with(Group.MANAGEMENT, Optional.of(twice))));
        source.execute(Bank.TRANSFER);
        until(() -> assertThat(deployment.home().messages().lines(0))
                .anyMatch(line -> line.contains("used up its 2 restarts")));
        assertAbends(failing, "ROW_MISSING");
        assertThat(deployment.home().report(failing).parts()).containsExactly(0, 1, 2);
        drain(extract, sound);
        assertThat(target.value("SELECT count(*) FROM app.ledger")).isEqualTo("1");
    }

    @Test
    void heartbeatsCrossAnEncryptedTrailWhoseKeyIsRenewed() throws IOException {
        for (Alias side : List.of(SOURCE, TARGET)) {
            try (Upkeep database = deployment.login(side)) {
                database.setHeartbeats(
                        null,
                        new Upkeep.Heartbeats(Duration.ofSeconds(1), Duration.ofDays(1), Duration.ofDays(1), false));
            }
        }
        Group extract = extract("TABLE app.transfer;");
        extractFile("EXT", "ENCRYPTTRAIL AES256", "EXTTRAIL aa", "TABLE app.transfer;");
        start(extract);
        source.execute("INSERT INTO app.transfer (note) VALUES ('top secret')");
        drain(extract);
        deployment.home().masterKeys().renew();
        source.execute("INSERT INTO app.transfer (note) VALUES ('top secret')");
        Group replicat = start(replicat("REP", "aa", MAP_ALL));
        until(() -> assertThat(info(replicat).heartbeatLag()).isPresent());
        drain(extract, replicat);
        assertThat(target.rows("SELECT note FROM app.transfer")).containsExactly("top secret", "top secret");
        assertThat(target.value("SELECT count(*) FROM trailgate.gg_lag")).isEqualTo("1");
        assertThat(Files.readString(deployment.home().trail("aa").file(0), StandardCharsets.ISO_8859_1))
                .doesNotContain("top secret", "transfer");
    }

    @Test
    void deletingTheGroupsLeavesNoSlot() {
        Group extract = start(extract("TABLE app.*;"));
        assertThatThrownBy(() -> deployment.groups().delete(extract, false)).hasMessageStartingWith("WRONG_STATE:");
        delete(extract);
        assertThat(
                        source.rows(
                                "SELECT slot_name FROM pg_replication_slots WHERE database = current_database() UNION SELECT pubname FROM pg_publication"))
                .isEmpty();
        assertThat(deployment.groups().all(kind -> true)).isEmpty();
    }
}
