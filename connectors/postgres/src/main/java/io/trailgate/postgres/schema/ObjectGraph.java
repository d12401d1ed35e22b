package io.trailgate.postgres.schema;

import io.trailgate.core.TableName;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The source's objects and what each needs. Parts are folded into their wholes, which take over their needs. */
final class ObjectGraph {
    private record Dependency(ObjectId from, ObjectId on, boolean part) {}

    private final Map<ObjectId, CatalogObject> objects = new LinkedHashMap<>();
    private final Map<ObjectId, ObjectId> wholes = new HashMap<>();
    private final Map<TableName, List<CatalogObject>> byName = new HashMap<>();

    ObjectGraph(Connection source) throws SQLException {
        List<CatalogObject> listed = list(source);
        List<Dependency> dependencies = Queries.rows(
                source,
                Queries.load("dependencies"),
                row -> new Dependency(ObjectId.read(row, ""), ObjectId.read(row, "ref"), row.getBoolean("part")));
        dependencies.stream().filter(Dependency::part).forEach(part -> wholes.put(part.from, part.on));
        listed.stream()
                .filter(object -> !wholes.containsKey(object.id))
                .forEach(object -> objects.put(object.id, object));
        listed.forEach(this::place);
        for (Dependency dependency : dependencies) {
            CatalogObject from = find(dependency.from);
            CatalogObject on = find(dependency.on);
            // The target's version of an extension decides what its parts need.
            if (from != null && on != null && (from.kind != Kind.EXTENSION || from.id.equals(dependency.from))) {
                from.need(on);
            }
        }
    }

    static List<CatalogObject> list(Connection database) throws SQLException {
        return Queries.rows(database, Queries.load("objects"), CatalogObject::new);
    }

    private void place(CatalogObject object) {
        CatalogObject whole = find(object.id);
        if (whole == null) {
            return;
        }
        byName.computeIfAbsent(new TableName(object.schema, object.name), name -> new ArrayList<>())
                .add(whole);
        if (whole != object) {
            whole.parts.add(object);
        } else if (object.parentId.oid() != 0) {
            CatalogObject parent = find(object.parentId);
            if (parent == null || parent.kind == Kind.EXTENSION) {
                objects.remove(object.id);
                wholes.put(object.id, object.parentId);
            } else {
                object.parent = parent;
                object.need(parent);
                parent.members.add(object);
            }
        }
    }

    /** The object at an address, or the one of which it is a part; null for what the system provides. */
    @Nullable
    CatalogObject find(ObjectId id) {
        ObjectId whole = wholes.get(id);
        return whole == null ? objects.get(id) : find(whole);
    }

    Collection<CatalogObject> objects() {
        return objects.values();
    }

    List<CatalogObject> named(TableName name) {
        return byName.getOrDefault(name, List.of());
    }

    /** The addresses of some objects and of all their parts. */
    List<ObjectId> withParts(Set<CatalogObject> chosen) {
        return Stream.concat(
                        chosen.stream().map(object -> object.id),
                        wholes.keySet().stream().filter(part -> chosen.contains(find(part))))
                .toList();
    }
}
