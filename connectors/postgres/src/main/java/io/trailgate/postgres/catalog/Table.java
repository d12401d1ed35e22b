package io.trailgate.postgres.catalog;

import io.trailgate.core.Findings;
import io.trailgate.core.TableName;
import io.trailgate.postgres.session.Sql;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * A table in detail.
 *
 * @param identity its {@code relreplident}
 * @param typeParts what its stored values are read by: the layout of each composite type, then enum labels, oldest first
 */
public record Table(
        Relation relation,
        List<Attribute> attributes,
        List<Index> indexes,
        char identity,
        Storage storage,
        List<String> typeParts,
        Rights rights,
        Reactions reactions) {

    /**
     * What the connected role may do with it.
     *
     * @param restricted whether row security hides rows from the role
     */
    public record Rights(boolean owns, boolean reads, boolean writes, boolean restricted) {}

    /**
     * Its triggers and rules, those of its foreign keys included.
     *
     * @param inOrigin whether any fire in an ordinary session
     * @param inReplica the names of those that fire under {@code session_replication_role = replica}
     * @param always the names of those that fire in both
     */
    public record Reactions(boolean inOrigin, List<String> inReplica, List<String> always) {}

    public TableName name() {
        return relation.name();
    }

    /** Names its own rows in a statement: those of its partitions, but not of tables that inherit from it. */
    public String sqlForRows() {
        return (relation.partitioned() ? "" : "ONLY ") + Sql.name(name());
    }

    public static String names(List<Table> tables) {
        return Findings.list(tables.stream().map(Table::name).toList());
    }

    /** The statements that give a role privileges on the schemas of these tables. */
    public static String grants(List<Table> tables, String privileges, String role) {
        return tables.stream()
                .map(table -> Sql.name(table.name().schema()))
                .distinct()
                .map(schema -> "GRANT USAGE ON SCHEMA " + schema + " TO " + role + "; GRANT " + privileges
                        + " ON ALL TABLES IN SCHEMA " + schema + " TO " + role + ";")
                .collect(Collectors.joining("\n"));
    }

    /** Whether the log tells which row an update or delete means. If not, publishing it would make them fail. */
    public boolean identified() {
        return identity == 'f' || identityIndex().isPresent();
    }

    /** If so, PostgreSQL refuses its updates while it is published with an identity of FULL. */
    public boolean hasVirtualColumn() {
        return attributes.stream().anyMatch(a -> a.generated().equals("v"));
    }

    private Optional<Index> identityIndex() {
        return indexes.stream()
                .filter(index -> identity == 'd' ? index.primary() : identity == 'i' && index.replicaIdentity())
                .filter(this::usableAsKey)
                .findFirst();
    }

    /** The column numbers of its key, once it is {@link #identified}; none if it has no key. */
    public List<Integer> key() {
        return identityIndex()
                .or(() -> indexes.stream()
                        .filter(this::usableAsKey)
                        .min(Comparator.comparing((Index index) -> !index.primary())
                                .thenComparingLong(Index::oid)))
                .map(Index::columns)
                .orElse(List.of());
    }

    public boolean usableAsKey(Index index) {
        return index.identifies()
                && attributes.stream()
                        .filter(a -> index.columns().contains(a.number()))
                        .allMatch(a -> a.notNull() && !a.isGenerated());
    }
}
