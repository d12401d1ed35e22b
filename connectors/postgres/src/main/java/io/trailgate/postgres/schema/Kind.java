package io.trailgate.postgres.schema;

import io.trailgate.core.SchemaStep.Phase;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The sorts of object, in the order in which they are created when dependencies leave a choice. That order matters: a
 * domain takes no check once a table holds an array of it, and a parent hands a check only to children already joined.
 */
enum Kind {
    SCHEMA("schema", "schemas", Phase.TABLES, null),
    EXTENSION("extension", "extensions", Phase.TABLES, null),
    COLLATION("collation", "collations", Phase.TABLES, "types"),
    TYPE("type", "types", Phase.TABLES, "types"),
    DOMAIN_CHECK("", "", Phase.TABLES, "types"),
    SEQUENCE("sequence", "sequences", Phase.TABLES, "sequences"),
    ROUTINE("function", "functions", Phase.TABLES, "routines"),
    VIEW("view", "views", Phase.FINISH, "relations"),
    MATERIALIZED_VIEW("materialized view", "materialized views", Phase.FINISH, "relations"),
    PARTITIONED_TABLE("partitioned table", "partitioned tables", Phase.TABLES, "relations"),
    TABLE("table", "tables", Phase.TABLES, "relations"),
    /** A partition's attachment to its parent. */
    PARTITION("", "", Phase.TABLES, "relations"),
    /** A table's inheritance from all its parents. */
    INHERITANCE("", "", Phase.TABLES, "relations"),
    /** A sequence's OWNED BY. */
    SEQUENCE_OWNER("", "", Phase.TABLES, "sequences"),
    DEFAULT("", "", Phase.TABLES, "constraints"),
    CHECK("", "", Phase.TABLES, "constraints"),
    /** A primary key, unique or exclusion constraint, with its index. */
    KEY("key", "keys", Phase.KEYS, "indexes"),
    INDEX("index", "indexes", Phase.KEYS, "indexes"),
    /** An index's attachment to that of the parent table. */
    INDEX_PARTITION("", "", Phase.KEYS, "relations"),
    STATISTICS("statistics object", "statistics objects", Phase.KEYS, "constraints"),
    FOREIGN_KEY("foreign key", "foreign keys", Phase.FINISH, "constraints"),
    TRIGGER("trigger", "triggers", Phase.FINISH, "behaviour"),
    RULE("rule", "rules", Phase.FINISH, "behaviour"),
    POLICY("policy", "policies", Phase.FINISH, "behaviour"),
    UNSUPPORTED("", "", Phase.FINISH, null);

    private final String singular;
    private final String plural;
    private final Phase phase;
    private final @Nullable String query;

    Kind(String singular, String plural, Phase phase, @Nullable String query) {
        this.singular = singular;
        this.plural = plural;
        this.phase = phase;
        this.query = query;
    }

    /** A count for the summary, which leaves out the details of tables and domains. */
    Optional<String> count(int count) {
        return singular.isEmpty() ? Optional.empty() : Optional.of(count + " " + (count == 1 ? singular : plural));
    }

    /** When it is created, unless dependencies move it. */
    Phase phase() {
        return phase;
    }

    /** The query that gives its definition. */
    @Nullable
    String query() {
        return query;
    }

    boolean isTable() {
        return this == TABLE || this == PARTITIONED_TABLE;
    }

    boolean joinsParent() {
        return this == PARTITION || this == INHERITANCE;
    }
}
