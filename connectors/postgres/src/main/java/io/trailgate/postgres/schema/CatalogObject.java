package io.trailgate.postgres.schema;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An object of a database: a node of the {@link ObjectGraph}. */
final class CatalogObject {
    final ObjectId id;
    final Kind kind;
    /** Empty for what lies in no schema. A schema lies in itself. */
    final String schema;

    final String name;
    /** The server's word for what it is, such as {@code operator}. */
    final String type;
    /** The server's full name for it, with schema and argument types. */
    final String identity;

    final String owner;
    /** The text of a function that the server stores unparsed, with its settings. */
    final String body;

    final ObjectId parentId;
    private final Set<Trait> traits = EnumSet.noneOf(Trait.class);

    /** The table, view or domain of which it is a member. */
    @Nullable
    CatalogObject parent;
    /** Its indexes, constraints, triggers and the like, each made by a statement of its own. */
    final List<CatalogObject> members = new ArrayList<>();
    /** What its own statement makes too: a key's index, an identity's sequence, an extension's functions. */
    final List<CatalogObject> parts = new ArrayList<>();

    final Set<CatalogObject> needs = new LinkedHashSet<>();
    final Set<CatalogObject> neededBy = new LinkedHashSet<>();

    CatalogObject(ResultSet row) throws SQLException {
        id = ObjectId.read(row, "");
        parentId = ObjectId.read(row, "parent_");
        kind = Kind.valueOf(row.getString("kind"));
        schema = row.getString("schema");
        name = row.getString("name");
        type = row.getString("type");
        identity = row.getString("identity");
        owner = row.getString("owner");
        body = row.getString("body");
        String listed = row.getString("traits");
        for (Trait trait : Trait.values()) {
            if (listed.contains(trait.name())) {
                traits.add(trait);
            }
        }
    }

    /** A key has the traits of its index too. */
    boolean is(Trait trait) {
        return traits.contains(trait) || (kind == Kind.KEY && parts.stream().anyMatch(part -> part.is(trait)));
    }

    void need(CatalogObject other) {
        if (other != this) {
            needs.add(other);
            other.neededBy.add(this);
        }
    }

    boolean isMemberOfTable() {
        return parent != null && parent.kind.isTable();
    }

    /** For a member that joins its table to others: those others. */
    Stream<CatalogObject> joined() {
        return needs.stream().filter(need -> need != parent);
    }

    /** The tables directly below a partitioned table. */
    Stream<CatalogObject> partitions() {
        return neededBy.stream()
                .filter(link -> link.kind == Kind.PARTITION && link.parent != this)
                .map(link -> Objects.requireNonNull(link.parent));
    }

    /** The table and all partitions below it. */
    Stream<CatalogObject> partitionTree() {
        return Stream.concat(Stream.of(this), partitions().flatMap(CatalogObject::partitionTree));
    }
}
