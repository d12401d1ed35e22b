package io.trailgate.cli;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A rewrite of a table's values is a stop, and what only resembles one is not. */
class RewriteTest extends EndToEnd {
    @Test
    void toastTableTellsThemApart() {
        source.execute("CREATE TABLE app.note (id int PRIMARY KEY, n int, body text)");
        catchUp().done();
        source.execute(
                "ALTER TABLE app.note ALTER n SET DEFAULT 1",
                "TRUNCATE app.note; INSERT INTO app.note VALUES (1)",
                "VACUUM FULL app.note",
                "CLUSTER app.note USING note_pkey");
        catchUp().done();
        assertCopied();

        source.execute("ALTER TABLE app.note ALTER n TYPE int USING n + 1", "VACUUM FULL app.note");
        catchUp().stoppedBy("DEFINITION_CHANGED", "app.note", "rows rewritten");
    }

    @Test
    void harmlessStepsDoNotAddUp() {
        catchUp().done();
        source.execute("ALTER TABLE app.ledger ALTER amount SET DEFAULT 1");
        catchUp().done();
        source.execute("TRUNCATE app.ledger", Bank.TRANSFER);
        catchUp().done();
        source.execute("ALTER TABLE app.ledger ALTER amount DROP DEFAULT");
        catchUp().done();
        assertCopied();

        source.execute("ALTER TABLE app.ledger ALTER amount TYPE int USING amount + 1");
        catchUp().stoppedBy("DEFINITION_CHANGED", "app.ledger", "rows rewritten");
        catchUp().stoppedBy("DEFINITION_CHANGED");
        remove().done();
        assertNothingOfOursIsLeft();
    }

    @Test
    void sourceThatWasMadeReadOnlyForTheMove() {
        catchUp().done();
        source.execute(
                "TRUNCATE app.ledger", "ALTER DATABASE " + source.name() + " SET default_transaction_read_only = on");
        catchUp().done();
        assertCopied();
        remove().done();
        assertNothingOfOursIsLeft();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ALTER TYPE app.mood RENAME VALUE 'sad' TO 'glum'",
                "ALTER TYPE app.entry DROP ATTRIBUTE n, ADD ATTRIBUTE n int"
            })
    void changedTypeChangesStoredValues(String change) {
        source.execute("""
                CREATE TYPE app.mood AS ENUM ('sad', 'glad'); CREATE TYPE app.entry AS (moods app.mood[], n int);
                CREATE DOMAIN app.kept AS app.entry; CREATE TABLE app.diary (id int PRIMARY KEY, entry app.kept);
                INSERT INTO app.diary VALUES (1, ROW('{sad}', 1))""");
        catchUp().done();
        List.of(target, source).forEach(side -> side.execute("ALTER TYPE app.mood ADD VALUE 'mad' BEFORE 'sad'"));
        source.execute("INSERT INTO app.diary VALUES (2, ROW('{mad}', 2))");
        catchUp().done();
        assertCopied();

        source.execute(change);
        catchUp().stoppedBy("DEFINITION_CHANGED", "app.diary", "enum label");
    }

    @Test
    void newExpressionOfAGeneratedColumn() {
        assumeTrue(source.majorVersion() >= 17);
        source.execute("CREATE TABLE app.sum (id int PRIMARY KEY, n int GENERATED ALWAYS AS (id + 1) STORED)");
        catchUp().done();
        source.execute("ALTER TABLE app.sum ALTER n SET EXPRESSION AS (id + 2)");
        catchUp().stoppedBy("DEFINITION_CHANGED", "app.sum", "rows rewritten");
    }
}
