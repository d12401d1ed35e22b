package io.trailgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.trailgate.core.Folders;
import io.trailgate.testkit.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** {@code remove} undoes the whole set-up, and so does the manual's procedure. */
class RemoveTest extends EndToEnd {
    private static final String IDENTITIES =
            "SELECT relname, relreplident FROM pg_class WHERE relkind = 'r' AND relnamespace = 'app'::regnamespace ORDER BY 1";

    @Test
    void restoresEveryKindOfIdentityAndKeepsTheCopy() {
        source.execute("""
                CREATE TABLE app.nothing (id int PRIMARY KEY); ALTER TABLE app.nothing REPLICA IDENTITY NOTHING;
                CREATE TABLE app.whole (id int); ALTER TABLE app.whole REPLICA IDENTITY FULL;
                CREATE TABLE app.deferred (id int PRIMARY KEY DEFERRABLE)""");
        List<String> before = source.rows(IDENTITIES);
        catchUp().done();
        assertThat(source.rows(IDENTITIES)).contains("nothing|f", "deferred|f", "ledger|f", "account|d");

        run("remove", "--home", home.toString()).ended(2, "Add --yes");
        assertThat(slot()).startsWith("trailgate_");
        remove().done();

        assertThat(source.rows(IDENTITIES)).isEqualTo(before);
        assertThat(target.rows(IDENTITIES)).isEqualTo(before);
        assertNothingOfOursIsLeft();
        assertCopied();
    }

    @Test
    void lastOfTwoReplicationsRestoresASharedTable() {
        catchUp().done();
        Path first = home;
        home = folder.resolve("second");
        targetOn(target.server());
        catchUp().done();

        run("remove", "--yes", "--home", first.toString()).done("Left REPLICA IDENTITY FULL");
        source.execute("UPDATE app.ledger SET amount = 1");
        catchUp().done();
        assertCopied();

        remove().done();
        assertNothingOfOursIsLeft();
    }

    @Test
    void sourceIsFreedEvenIfTheTargetIsAway() {
        catchUp().done();
        TestDatabase admin = new TestDatabase(target.server(), "postgres");
        admin.execute("ALTER DATABASE " + target.name() + " ALLOW_CONNECTIONS false");
        remove().stoppedBy("NOT_REMOVED", "Dropped replication slot");
        admin.execute("ALTER DATABASE " + target.name() + " ALLOW_CONNECTIONS true");
        remove().done();
        assertNothingOfOursIsLeft();
    }

    @Test
    void byHandAsTheManualSays() throws IOException {
        catchUp().done();
        awaitSlotReleased();
        Folders.delete(home);
        List<String> blocks = Manual.sqlUnder("Removing by hand");

        assertThat(source.value(blocks.get(0))).contains(slot(), "app.ledger", "DEFAULT");
        source.execute(
                blocks.get(1).replace("trailgate_0123456789abcdef", slot()).split(";\n", -1));
        String stream = target.value(blocks.get(2)).split("\\|", -1)[0];
        target.execute(blocks.get(3).replace("trailgate_fedcba9876543210", stream), blocks.get(4));

        assertNothingOfOursIsLeft();
    }
}
