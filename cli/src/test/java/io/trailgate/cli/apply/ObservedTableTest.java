package io.trailgate.cli.apply;

import static org.assertj.core.api.Assertions.assertThat;

import io.trailgate.core.settings.TableMap;
import io.trailgate.testkit.Servers;
import io.trailgate.testkit.TestDatabase;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What the target's own triggers see of applied rows. */
class ObservedTableTest {
    private static final String TABLES =
            "CREATE TABLE t (id int PRIMARY KEY, v text); CREATE TABLE other (id int PRIMARY KEY)";
    private static final String TRIGGER = """
            CREATE TABLE seen (place serial, what text);
            CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
                INSERT INTO public.seen (what) SELECT concat_ws(' ', TG_OP, NEW.v, count(*)) FROM public.other;
                RETURN NULL;
            END $$;
            CREATE TRIGGER note AFTER INSERT OR UPDATE OR DELETE ON t FOR EACH ROW EXECUTE FUNCTION note()
            """;

    @Test
    void anOrdinaryTriggerDoesNotFire() {
        assertThat(seen(TRIGGER)).isEmpty();
    }

    @Test
    void aReplicaTriggerSeesEachChangeAtItsPlaceAmongOtherTables() {
        assertThat(seen(TRIGGER + "; ALTER TABLE t ENABLE REPLICA TRIGGER note"))
                .containsExactly("INSERT a 0", "UPDATE b 2", "UPDATE c 2", "DELETE 0");
    }

    private static List<String> seen(String trigger) {
        TestDatabase source = TestDatabase.create(Servers.source(), TABLES);
        TestDatabase target = TestDatabase.create(Servers.target(), TABLES, trigger);
        try (Feed feed = new Feed(source, false)) {
            feed.attach(target);
            source.execute(
                    "INSERT INTO t VALUES (1, 'a'); INSERT INTO other VALUES (1), (2)",
                    "UPDATE t SET v = 'b'; UPDATE t SET v = 'c'",
                    "DELETE FROM other; DELETE FROM t; INSERT INTO other VALUES (3)");
            feed.applyTo(target, TableMap.Truncates.APPLY);
        }
        assertThat(target.rows("TABLE other")).containsExactly("3");
        return target.rows("SELECT what FROM seen ORDER BY place");
    }
}
