package io.trailgate.postgres.catalog;

import static java.util.Objects.requireNonNull;

import io.trailgate.core.TableName;
import io.trailgate.core.settings.TableSelection;
import io.trailgate.postgres.session.Session;
import io.trailgate.postgres.session.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the catalog with a fixed number of queries, however many tables there are. Lists of OIDs are unnested, since under {@code = ANY} the server would parse the list again for each row. */
public final class Catalog {
    /** Where a target keeps checkpoints, marks and pending steps. They never count as users' tables. */
    public static final String OWN_SCHEMA = "trailgate";

    /** Whether the connected role may read and write the rows of {@code pg_class c}. */
    public static final String WRITABLE = """
            has_schema_privilege(c.relnamespace, 'USAGE') AND has_table_privilege(c.oid, 'SELECT')
            AND has_table_privilege(c.oid, 'INSERT') AND has_table_privilege(c.oid, 'UPDATE')
            AND has_table_privilege(c.oid, 'DELETE')
            """;

    private static final String RELATIONS = """
            SELECT c.oid, n.nspname, c.relname, c.relkind, c.relpersistence = 'p',
                   c.oid IN (SELECT objid FROM pg_depend WHERE classid = 'pg_class'::regclass AND deptype = 'e'),
                   coalesce(i.inhparent, 0)
            FROM pg_class c
            JOIN pg_namespace n ON n.oid = c.relnamespace
            LEFT JOIN pg_inherits i ON c.relispartition AND i.inhrelid = c.oid
            WHERE c.relkind IN ('r', 'p', 'f', 'm', 'v') AND NOT starts_with(n.nspname, 'pg_')
              AND n.nspname <> 'information_schema'
              AND NOT (n.nspname = 'trailgate' AND c.relname = ANY (?::name[]))
              AND c.oid NOT IN (SELECT objoid FROM pg_description
                                WHERE classoid = 'pg_class'::regclass AND objsubid = 0 AND starts_with(description, ?))
            """;

    /** The parts of a {@link Storage} must come from one snapshot, or a rewrite could pass for two harmless steps. */
    private static final String TABLES = """
            SELECT c.oid, c.relreplident, c.relfilenode, pg_has_role(c.relowner, 'USAGE'),
                   s.usable AND has_table_privilege(c.oid, 'SELECT'),
                   s.usable AND has_table_privilege(c.oid, 'INSERT') AND has_table_privilege(c.oid, 'UPDATE')
                     AND has_table_privilege(c.oid, 'DELETE') AND has_table_privilege(c.oid, 'TRUNCATE'),
                   row_security_active(c.oid), c.reltoastrelid,
                   (SELECT sum(a.xmin::text::int8) FROM pg_attribute a
                    WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped)
            FROM pg_class c, LATERAL (SELECT has_schema_privilege(c.relnamespace, 'USAGE') AS usable) s
            WHERE c.oid IN (SELECT unnest(?::oid[]))
            """;

    private static final String REACTIONS = """
            WITH tree AS (
              SELECT t.oid AS top, coalesce(p.relid, t.oid) AS member
              FROM unnest(?::oid[]) t (oid) LEFT JOIN LATERAL pg_partition_tree(t.oid) p ON true)
            SELECT top, tgname, tgenabled FROM tree JOIN pg_trigger ON tgrelid = member
            UNION SELECT top, rulename, ev_enabled FROM tree JOIN pg_rewrite ON ev_class = member
            """;

    private static final String ATTRIBUTES = """
            SELECT attrelid, attnum, attname, atttypid, atttypmod, attgenerated, attidentity = 'a', attnotnull,
                   NOT attnotnull OR atthasdef OR attidentity <> ''
            FROM pg_attribute WHERE attrelid IN (SELECT unnest(?::oid[])) AND attnum > 0 AND NOT attisdropped
            ORDER BY attrelid, attnum
            """;

    private static final String TYPES = """
            WITH RECURSIVE chain (declared, oid, modifier) AS (
              SELECT DISTINCT atttypid, atttypid, -1 FROM pg_attribute WHERE attrelid IN (SELECT unnest(?::oid[])) AND attnum > 0
              UNION ALL
              SELECT declared, t.typbasetype, greatest(modifier, t.typtypmod)
              FROM chain JOIN pg_type t USING (oid) WHERE t.typtype = 'd')
            SELECT declared, t.oid, t.typarray, n.nspname, t.typname, format_type(t.oid, -1), t.typtype, modifier,
                   coalesce((SELECT e.typname FROM pg_type e WHERE e.oid = t.typelem AND e.typarray = t.oid), '')
            FROM chain JOIN pg_type t USING (oid) JOIN pg_namespace n ON n.oid = t.typnamespace
            WHERE t.typtype <> 'd'
            """;

    private static final String TYPE_PARTS = """
            WITH RECURSIVE used (relation, type) AS (
              SELECT attrelid, atttypid FROM pg_attribute WHERE attrelid IN (SELECT unnest(?::oid[])) AND atttypid >= 16384
              UNION
              SELECT relation, within.type
              FROM used JOIN pg_type t ON t.oid = used.type,
                   LATERAL (VALUES (t.typbasetype), (t.typelem)
                            UNION ALL SELECT atttypid FROM pg_attribute WHERE attrelid = t.typrelid
                            UNION ALL SELECT rngsubtype FROM pg_range WHERE t.oid IN (rngtypid, rngmultitypid)) within (type)
              WHERE within.type >= 16384)
            SELECT relation, enumlabel::text, true AS label, e.oid FROM used JOIN pg_enum e ON enumtypid = type
            UNION ALL
            SELECT relation, array_agg(attnum ORDER BY attnum)::text, false, type
            FROM used JOIN pg_type t ON t.oid = type JOIN pg_attribute ON attrelid = typrelid
            WHERE attnum > 0 AND NOT attisdropped GROUP BY relation, type
            ORDER BY label, oid
            """;

    private static final String INDEXES = """
            SELECT indrelid, indexrelid, indkey::text, indnkeyatts, indisunique OR indisexclusion,
                   indisunique AND indimmediate AND NOT indisexclusion AND indpred IS NULL AND indexprs IS NULL,
                   indpred IS NULL AND c.relam = (SELECT oid FROM pg_am WHERE amname = 'btree'),
                   indisprimary, indisreplident
            FROM pg_index JOIN pg_class c ON c.oid = indexrelid WHERE indrelid IN (SELECT unnest(?::oid[])) AND indisvalid
            """;

    private record Reaction(String name, String enabled) {}

    private Catalog() {}

    /** In order of name. */
    public static List<Relation> relations(Session session) {
        Map<Long, Long> parents = new HashMap<>();
        Map<Long, Relation> byOid = new HashMap<>();
        session.query(
                        RELATIONS,
                        row -> {
                            parents.put(row.getLong(1), row.getLong(7));
                            return new Relation(
                                    row.getLong(1),
                                    new TableName(row.getString(2), row.getString(3)),
                                    List.of(),
                                    row.getString(4).charAt(0),
                                    row.getBoolean(5),
                                    row.getBoolean(6));
                        },
                        OwnObjects.FIXED.toArray(String[]::new),
                        OwnObjects.COMMENT)
                .forEach(relation -> byOid.put(relation.oid(), relation));
        UnaryOperator<@Nullable Relation> parent =
                child -> byOid.get(parents.get(requireNonNull(child).oid()));
        return byOid.values().stream()
                .map(r -> new Relation(
                        r.oid(),
                        r.name(),
                        Stream.iterate(parent.apply(r), Objects::nonNull, parent)
                                .map(Relation::name)
                                .toList(),
                        r.kind(),
                        r.logged(),
                        r.ofExtension()))
                .sorted(Comparator.comparing(Relation::name))
                .toList();
    }

    /** The selected tables whose changes can be carried. */
    public static List<Table> selected(Session session, TableSelection selection) {
        return tables(
                session,
                relations(session).stream()
                        .filter(r -> r.carried() && selection.selects(r.name(), r.ancestors()))
                        .toList());
    }

    /** The {@link #selected} tables, and the views that the selection names without a wildcard. */
    public static List<Table> loadable(Session session, TableSelection selection) {
        TableSelection exact = new TableSelection(
                selection.included().stream()
                        .filter(pattern -> !pattern.schema().hasWildcard()
                                && !pattern.table().hasWildcard())
                        .toList(),
                selection.excluded());
        return tables(
                session,
                relations(session).stream()
                        .filter(r -> r.view()
                                ? exact.selects(r.name(), r.ancestors())
                                : r.carried() && selection.selects(r.name(), r.ancestors()))
                        .toList());
    }

    /** Those of the tables that exist and take rows. */
    public static Map<TableName, Table> named(Session session, Set<TableName> names) {
        return tables(
                        session,
                        relations(session).stream()
                                .filter(r -> names.contains(r.name()) && (r.kind() == 'r' || r.partitioned()))
                                .toList())
                .stream()
                .collect(Collectors.toMap(Table::name, table -> table));
    }

    private static List<Table> tables(Session session, List<Relation> relations) {
        Map<Long, Relation> byOid = new HashMap<>();
        relations.forEach(relation -> byOid.put(relation.oid(), relation));
        String oids = Sql.oids(byOid.keySet());
        Map<Long, List<BaseType>> types = grouped(session, TYPES, oids, Catalog::type);
        Map<Long, List<Attribute>> attributes = grouped(session, ATTRIBUTES, oids, row -> attribute(row, types));
        Map<Long, List<String>> typeParts = grouped(session, TYPE_PARTS, oids, row -> row.getString(2));
        Map<Long, List<Index>> indexes = grouped(session, INDEXES, oids, Catalog::index);
        Map<Long, List<Reaction>> reactions =
                grouped(session, REACTIONS, oids, row -> new Reaction(row.getString(2), row.getString(3)));
        List<Table> tables = session.query(
                TABLES,
                row -> new Table(
                        requireNonNull(byOid.get(row.getLong(1))),
                        attributes.getOrDefault(row.getLong(1), List.of()),
                        indexes.getOrDefault(row.getLong(1), List.of()),
                        row.getString(2).charAt(0),
                        new Storage(row.getLong(3), row.getLong(8), row.getLong(9)),
                        typeParts.getOrDefault(row.getLong(1), List.of()),
                        new Table.Rights(row.getBoolean(4), row.getBoolean(5), row.getBoolean(6), row.getBoolean(7)),
                        reactions(reactions.getOrDefault(row.getLong(1), List.of()))),
                oids);
        tables.sort(Comparator.comparing(Table::name));
        return tables;
    }

    /** The rows of a query by their first column. */
    private static <T> Map<Long, List<T>> grouped(
            Session session, String sql, String oids, Session.RowReader<T> reader) {
        Map<Long, List<T>> groups = new HashMap<>();
        session.query(
                sql,
                row -> groups.computeIfAbsent(row.getLong(1), oid -> new ArrayList<>())
                        .add(reader.read(row)),
                oids);
        return groups;
    }

    private static BaseType type(ResultSet row) throws SQLException {
        return new BaseType(
                row.getLong(2),
                row.getLong(3),
                row.getString(4),
                row.getString(5),
                row.getString(6),
                row.getString(7).charAt(0),
                row.getInt(8),
                row.getString(9));
    }

    private static Attribute attribute(ResultSet row, Map<Long, List<BaseType>> types) throws SQLException {
        List<BaseType> type = types.get(row.getLong(4));
        if (type == null) {
            throw new SQLException("a column changed while the catalog was being read", "40001");
        }
        return new Attribute(
                row.getInt(2),
                row.getString(3),
                row.getLong(4),
                row.getInt(5),
                type.get(0),
                row.getString(6),
                row.getBoolean(7),
                row.getBoolean(8),
                row.getBoolean(9));
    }

    private static Index index(ResultSet row) throws SQLException {
        return new Index(
                row.getLong(2),
                Arrays.stream(row.getString(3).split(" ", -1))
                        .limit(row.getInt(4))
                        .map(Integer::valueOf)
                        .toList(),
                row.getBoolean(5),
                row.getBoolean(6),
                row.getBoolean(7),
                row.getBoolean(8),
                row.getBoolean(9));
    }

    private static Table.Reactions reactions(List<Reaction> all) {
        Function<String, List<String>> enabledAs = states -> all.stream()
                .filter(reaction -> states.contains(reaction.enabled()))
                .map(Reaction::name)
                .toList();
        return new Table.Reactions(!enabledAs.apply("O").isEmpty(), enabledAs.apply("AR"), enabledAs.apply("A"));
    }
}
