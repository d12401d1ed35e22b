package io.trailgate.postgres.schema;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SchemaRenamerTest {
    private final SchemaRenamer renamer = new SchemaRenamer(Map.of("old", "x"), Map.of());

    /** In each text, {@code @} stands for the schema. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "ALTER TABLE @.t ALTER a SET DEFAULT ('old.t'::text || nextval('@.s'::regclass))",
                "ALTER TABLE @.t ALTER a SET DEFAULT nextval(('@.s'::text)::regclass)",
                "COMMENT ON COLUMN @.old.old IS 'old.t'",
                "CREATE FUNCTION @.f(a @.t) RETURNS @.t AS $function$ SELECT 'it FROM old.t $function$",
                "CREATE TRIGGER t AFTER UPDATE ON @.t FOR EACH ROW WHEN ((old.a > 0)) EXECUTE FUNCTION @.f('old.t')",
                "CREATE POLICY p ON @.t FOR UPDATE USING ((EXISTS (SELECT old.a FROM @.old)))",
                "SELECT (old.a OPERATOR(@.*) old.b), old.*, '@.f(@.t)'::regprocedure, '@'::regnamespace FROM @.t old",
                "SELECT JSON_VALUE(old.j, '$' RETURNING @.t), SUBSTRING(old.a FROM old.b) FROM @.old GROUP BY old.a, old.b",
                "SELECT \"OLD\".a, \"old.t\" FROM \"OLD\".t, older.t"
            })
    void renamesSchemasAndNothingElse(String text) {
        assertThat(renamer.rewrite(text.replace("@", "old"))).isEqualTo(text.replace("@", "\"x\""));
    }

    @Test
    void passesOverLongLiterals() {
        String comment = " IS '" + "old.t ''".repeat(100_000) + "'";
        assertThat(renamer.rewrite("COMMENT ON TABLE old.t" + comment)).isEqualTo("COMMENT ON TABLE \"x\".t" + comment);
    }
}
