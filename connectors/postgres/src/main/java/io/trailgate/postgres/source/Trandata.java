package io.trailgate.postgres.source;

import io.trailgate.core.Findings;
import io.trailgate.core.Problem;
import io.trailgate.core.TableName;
import io.trailgate.core.connector.Upkeep.Logging;
import io.trailgate.core.settings.TablePattern;
import io.trailgate.core.settings.TableSelection;
import io.trailgate.postgres.catalog.Catalog;
import io.trailgate.postgres.catalog.OwnObjects;
import io.trailgate.postgres.catalog.Table;
import io.trailgate.postgres.session.Session;
import io.trailgate.postgres.session.Sql;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * The replica identities that an administrator has asked for. A table's row outlives its removal for as long as a
 * publication keeps the identity from being restored.
 */
public final class Trandata {
    private static final TableName TABLE = OwnObjects.table("trandata");

    private static final String CREATION = """
            CREATE TABLE trailgate.trandata (relation oid PRIMARY KEY, added boolean NOT NULL, former_identity text NOT NULL);
            COMMENT ON TABLE trailgate.trandata IS 'Format 1'
            """;

    /** Under FULL, the server refuses updates unless every column is published. */
    private static final String PARTIAL_PUBLISHERS = FormerIdentity.PUBLISHERS + """
              AND ((? AND to_jsonb(p) ->> 'pubgencols' = 'n')
                   OR EXISTS (SELECT FROM pg_publication_rel r
                              WHERE prpubid = p.oid AND prrelid = t.relid AND to_jsonb(r) ->> 'prattrs' IS NOT NULL))
            """;

    private final Session session;
    private final OwnObjects own;

    public Trandata(Session session) {
        this.session = session;
        own = new OwnObjects(session);
    }

    public List<Logging> add(TableSelection selection, boolean allColumns) {
        List<Table> before = selected(selection);
        SetUp.exclusively(session, () -> add(selected(selection), allColumns));
        return since(before);
    }

    private void add(List<Table> tables, boolean allColumns) {
        List<Table> changing = tables.stream()
                .filter(table -> table.identity() != 'f' && (allColumns || !table.identified()))
                .toList();
        changing.forEach(this::requireFullIsHarmless);
        own.change(() -> own.provide(TABLE, CREATION, "SOURCE_PRIVILEGE"));
        Map<Long, FormerIdentity> known = FormerIdentity.ofAllCaptures(session);
        known.putAll(recorded("true"));
        Map<Long, String> rows = new HashMap<>();
        for (Table table : tables) {
            rows.put(oid(table), table.identity() == 'f' ? Objects.toString(known.get(oid(table)), "") : "");
        }
        for (Table table : changing) {
            rows.remove(oid(table));
            SetUp.briefly(
                    session,
                    table.name().toString(),
                    FormerIdentity.setting(Sql.name(table.name()), "FULL") + "; "
                            + adding(Map.of(oid(table), FormerIdentity.of(table).toString())));
        }
        if (!rows.isEmpty()) {
            session.execute(adding(rows));
        }
    }

    private static String adding(Map<Long, String> formerIdentities) {
        return formerIdentities.entrySet().stream()
                .map(row -> "(" + row.getKey() + ", true, " + Sql.literal(row.getValue()) + ")")
                .collect(
                        Collectors.joining(
                                ", ",
                                "INSERT INTO trailgate.trandata VALUES ",
                                " ON CONFLICT (relation) DO UPDATE SET added = true, former_identity = excluded.former_identity"));
    }

    private void requireFullIsHarmless(Table table) {
        if (!table.rights().owns()) {
            throw new Problem(
                            "SOURCE_PRIVILEGE",
                            "Only its owner may set the replica identity of " + table.name() + ".",
                            "Log in as the owner, or grant the owner's role to " + session.user() + ".")
                    .stop();
        }
        if (table.hasVirtualColumn()) {
            throw SourceChecks.virtualColumns(List.of(table)).stop();
        }
        boolean generates =
                table.attributes().stream().anyMatch(a -> !a.generated().isEmpty());
        List<String> partial = session.values(PARTIAL_PUBLISHERS, oid(table), oid(table), generates);
        if (!partial.isEmpty()) {
            throw new Problem(
                            "UNSUPPORTED_TABLE",
                            "Publication " + Findings.list(partial) + " does not publish all columns of " + table.name()
                                    + ", so REPLICA IDENTITY FULL would make its updates and deletes fail.",
                            "Give the table a primary key and leave out ALLCOLS, or publish all its columns there.")
                    .stop();
        }
    }

    public List<Logging> remove(TableSelection selection) {
        List<Table> before = selected(selection);
        SetUp.exclusively(session, () -> {
            if (own.exists(TABLE)) {
                session.update(
                        "UPDATE trailgate.trandata SET added = false WHERE relation IN (SELECT unnest(?::oid[]))",
                        oids(before));
                settle(line -> {});
            }
        });
        return since(before);
    }

    public List<Logging> show(TableSelection selection) {
        return since(selected(selection));
    }

    /** The tables whose identity must stay FULL when a capture goes, as far as the role may see. */
    Set<Long> held() {
        return own.usable(TABLE) ? recorded("added").keySet() : Set.of();
    }

    /** Under the set-up lock: restores what was removed and no publication needs any more. */
    void settle(Consumer<String> report) {
        if (!own.usable(TABLE)) {
            return;
        }
        List<Long> restored = recorded(
                        "NOT added AND relation IN (SELECT oid FROM pg_class WHERE pg_has_role(relowner, 'USAGE'))")
                .values()
                .stream()
                .filter(former -> former.restore(session, report))
                .map(FormerIdentity::table)
                .toList();
        own.change(() -> {
            session.update("""
                    DELETE FROM trailgate.trandata
                    WHERE relation IN (SELECT unnest(?::oid[])) OR (NOT added AND former_identity = '')
                       OR NOT EXISTS (SELECT FROM pg_class WHERE oid = relation)
                    """, Sql.oids(restored));
            own.dropIfEmpty(TABLE);
        });
    }

    private Map<Long, FormerIdentity> recorded(String condition) {
        return FormerIdentity.in(session.values("SELECT former_identity FROM trailgate.trandata WHERE " + condition));
    }

    private List<Table> selected(TableSelection selection) {
        List<Table> tables = Catalog.selected(session, selection);
        for (TablePattern pattern : selection.included()) {
            if (tables.stream()
                    .noneMatch(table ->
                            pattern.covers(table.name(), table.relation().ancestors()))) {
                throw new Problem(
                                "NO_SUCH_TABLE",
                                "The database has no table " + pattern + " whose changes can be captured.",
                                "Check the name with LIST TABLES. Views and unlogged tables do not count.")
                        .stop();
            }
        }
        return tables;
    }

    private List<Logging> since(List<Table> before) {
        Set<String> added = own.exists(TABLE)
                ? Set.copyOf(session.values("SELECT relation FROM trailgate.trandata WHERE added"))
                : Set.of();
        Map<Long, Character> now = new HashMap<>();
        session.query(
                        "SELECT oid, relreplident FROM pg_class WHERE oid IN (SELECT unnest(?::oid[]))",
                        row -> Map.entry(row.getLong(1), row.getString(2).charAt(0)),
                        oids(before))
                .forEach(row -> now.put(row.getKey(), row.getValue()));
        return before.stream()
                .map(table -> new Logging(
                        table.name(),
                        added.contains(Long.toString(oid(table))),
                        word(table.identity()),
                        word(now.getOrDefault(oid(table), table.identity()))))
                .toList();
    }

    private static String word(char identity) {
        return switch (identity) {
            case 'd' -> "DEFAULT";
            case 'f' -> "FULL";
            case 'i' -> "USING INDEX";
            default -> "NOTHING";
        };
    }

    private static long oid(Table table) {
        return table.relation().oid();
    }

    private static String oids(List<Table> tables) {
        return Sql.oids(tables.stream().map(Trandata::oid).toList());
    }
}
