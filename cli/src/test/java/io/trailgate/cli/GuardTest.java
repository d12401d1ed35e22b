package io.trailgate.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** DDL that takes a table's key away does not make the application's updates fail. */
class GuardTest extends EndToEnd {
    private static final String FULL = "SELECT relname FROM pg_class WHERE relreplident = 'f' ORDER BY 1";

    @Test
    void everyWayToLoseAnIdentity() {
        String owner = "owner_of_" + source.name();
        source.execute("""
                CREATE ROLE %1$s; GRANT USAGE ON SCHEMA app TO %1$s;
                CREATE TABLE app."a ""b" (id int PRIMARY KEY, n int); ALTER TABLE app."a ""b" OWNER TO %1$s;
                CREATE TABLE app.indexed (id int NOT NULL, n int); CREATE UNIQUE INDEX by_id ON app.indexed (id);
                ALTER TABLE app.indexed REPLICA IDENTITY USING INDEX by_id;
                CREATE DOMAIN app.code AS int; CREATE TABLE app.coded (id app.code PRIMARY KEY, n int);
                CREATE TABLE app.parted (id int PRIMARY KEY, n int) PARTITION BY HASH (id);
                CREATE TABLE app.p0 PARTITION OF app.parted FOR VALUES WITH (MODULUS 2, REMAINDER 0);
                CREATE TABLE app.p1 PARTITION OF app.parted FOR VALUES WITH (MODULUS 2, REMAINDER 1);
                INSERT INTO app.parted SELECT generate_series(1, 9)""".formatted(owner));
        catchUp().done("create event trigger trailgate_");

        source.execute(
                "SET ROLE " + owner,
                "ALTER TABLE app.\"a \"\"b\" DROP COLUMN id; UPDATE app.\"a \"\"b\" SET n = 1",
                "RESET ROLE; SET session_replication_role = replica",
                "DROP INDEX CONCURRENTLY app.by_id",
                "UPDATE app.indexed SET n = 1",
                "DROP DOMAIN app.code CASCADE; DELETE FROM app.coded",
                "ALTER TABLE app.parted DROP CONSTRAINT parted_pkey; UPDATE app.parted SET n = 1",
                "ALTER TABLE app.account REPLICA IDENTITY NOTHING; " + Bank.TRANSFER);

        assertThat(source.rows(FULL)).containsExactly("a \"b", "account", "coded", "indexed", "ledger", "p0", "p1");
        catchUp().stoppedBy("DEFINITION_CHANGED");
        remove().done("Dropped event trigger");
        assertThat(source.rows(FULL)).isEmpty();
        assertNothingOfOursIsLeft();
    }

    @Test
    void keyThatIsPutBackKeepsTwoReplicationsGoing() {
        source.execute("CREATE TABLE app.item (id int PRIMARY KEY, n int); INSERT INTO app.item VALUES (1), (2)");
        catchUp().done();
        Path first = home;
        home = folder.resolve("second");
        targetOn(target.server());
        catchUp().done();

        source.execute(
                "ALTER TABLE app.item DROP CONSTRAINT item_pkey",
                "UPDATE app.item SET n = 1, id = id + 2",
                "ALTER TABLE app.item ADD PRIMARY KEY (id)");
        catchUp().done();

        assertCopied();
        List.of(first, home)
                .forEach(each ->
                        run("remove", "--yes", "--home", each.toString()).done());
        assertThat(source.rows(FULL)).isEmpty();
    }

    @Test
    void moreTablesThanOneStatementPublishes() {
        source.execute("""
                DO $$ BEGIN FOR n IN 1..210 LOOP EXECUTE format('CREATE TABLE app.t%s (id int PRIMARY KEY)', n); END LOOP; END $$""");
        catchUp().done();
        assertThat(source.value("SELECT count(*) FROM pg_publication_rel"))
                .isEqualTo(source.value("SELECT count(*) FROM pg_tables WHERE schemaname = 'app'"));
    }

    @Test
    void virtualColumnOnAKeylessTable() {
        assumeTrue(source.majorVersion() >= 18);
        catchUp().done();
        source.execute(
                "ALTER TABLE app.ledger ADD twice int GENERATED ALWAYS AS (amount * 2) VIRTUAL",
                "UPDATE app.ledger SET amount = 1");
        catchUp().stoppedBy("DEFINITION_CHANGED", "app.ledger");
        remove().done();
        assertNothingOfOursIsLeft();
    }
}
