package io.trailgate.postgres.schema;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SequencesTest {
    private final List<String> warnings = new ArrayList<>();

    @Test
    void movesSequencesForwardOnly() throws SQLException {
        Pair pair = new Pair("""
                CREATE SCHEMA app; CREATE SCHEMA util;
                CREATE SEQUENCE util.shared; CREATE SEQUENCE util.unrelated;
                CREATE SEQUENCE app.down INCREMENT -1; CREATE SEQUENCE app.restarted; CREATE SEQUENCE app.once;
                CREATE SEQUENCE app.ahead; CREATE SEQUENCE app.unused;
                CREATE TABLE app.t (id int GENERATED ALWAYS AS IDENTITY, n serial, s int DEFAULT nextval('util.shared'))
                  PARTITION BY LIST (id);
                CREATE TABLE app.leaf PARTITION OF app.t DEFAULT""");
        pair.renames.put("app", "copy");
        pair.build();
        pair.source.execute("""
                INSERT INTO app.t SELECT FROM generate_series(1, 3);
                SELECT setval('app.down', -7), setval('app.restarted', 50, false), nextval('app.once'),
                       setval('app.ahead', 5), setval('util.unrelated', 9)""");
        pair.target.execute("""
                ALTER SEQUENCE copy.t_id_seq RENAME TO renamed; ALTER SEQUENCE copy.ahead RESTART 90;
                CREATE SEQUENCE util.unrelated""");

        assertThat(pair.copySequences(warnings)).isEqualTo(6);
        assertThat(pair.copySequences(warnings)).isZero();
        assertThat(warnings).isEmpty();
        assertThat(pair.target.value("INSERT INTO copy.t DEFAULT VALUES RETURNING *"))
                .isEqualTo("4|4|4");
        assertThat(pair.target.rows("""
                        SELECT nextval(name) FROM unnest(
                          '{copy.down, copy.restarted, copy.once, copy.ahead, copy.unused, util.unrelated}'::regclass[]) name""")).containsExactly("-8", "50", "2", "90", "1", "1");
    }

    @Test
    void warnsOfThoseItCannotMove() throws SQLException {
        String schema = """
                CREATE SCHEMA app; CREATE TABLE app.t (id serial);
                CREATE SEQUENCE app.narrow; CREATE SEQUENCE app.hidden; CREATE SEQUENCE app.fixed; CREATE SEQUENCE app.turned""";
        Pair pair = new Pair(schema, "SELECT setval(seqrelid, 500) FROM pg_sequence").asOrdinaryUser(false);
        pair.target.execute(schema, """
                ALTER SEQUENCE app.narrow MAXVALUE 9; ALTER SEQUENCE app.turned INCREMENT -1;
                GRANT USAGE ON SCHEMA app TO loader; GRANT SELECT ON app.fixed TO loader;
                GRANT ALL ON app.t_id_seq, app.narrow, app.turned TO loader""");

        assertThat(pair.copySequences(warnings)).isOne();
        assertThat(String.join("\n", warnings))
                .contains("range on the target: app.narrow", "SELECT on them: app.hidden")
                .contains("UPDATE on them: app.fixed", "direction on the target: app.turned");
    }

    @Test
    void doesNothingWithoutSequences() throws SQLException {
        assertThat(new Pair("CREATE TABLE t ()").copySequences(warnings)).isZero();
    }
}
