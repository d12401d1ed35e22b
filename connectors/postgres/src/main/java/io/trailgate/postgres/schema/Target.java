package io.trailgate.postgres.schema;

import io.trailgate.core.TableName;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The target database: what it holds, and what the source's objects are called there. */
final class Target {
    /** @param fixedSchema the schema that its control file insists on */
    record AvailableExtension(
            String name, boolean needsSuperuser, @Nullable String fixedSchema) {}

    private record Name(long catalog, String identity) {
        Name {
            // Versions differ in which words they quote.
            identity = identity.replace("\"", "");
        }
    }

    final TargetUser user;
    final SchemaRenamer renamer;
    private final Map<Name, CatalogObject> objects = new HashMap<>();
    private final Set<String> schemas = new HashSet<>();
    private final Set<String> schemasWithRelations = new HashSet<>();
    private final Map<String, AvailableExtension> available = new HashMap<>();

    Target(Connection connection, ObjectGraph source, Map<String, String> schemaRenames) throws SQLException {
        user = TargetUser.read(connection);
        for (CatalogObject object : ObjectGraph.list(connection)) {
            objects.put(new Name(object.id.catalog(), object.identity), object);
            if (object.kind == Kind.SCHEMA) {
                schemas.add(object.name);
            }
        }
        schemasWithRelations.addAll(Queries.rows(connection, Queries.load("used-schemas"), row -> row.getString(1)));
        List<CatalogObject> extensions = source.objects().stream()
                .filter(object -> object.kind == Kind.EXTENSION)
                .toList();
        // The server reads every control file to answer, so it is asked only when there is cause.
        if (extensions.stream().anyMatch(extension -> installed(extension) == null)) {
            Queries.rows(
                            connection,
                            Queries.load("available-extensions"),
                            row -> new AvailableExtension(row.getString(1), row.getBoolean(2), row.getString(3)))
                    .forEach(extension -> available.put(extension.name, extension));
        }
        renamer = new SchemaRenamer(schemaRenames, extensionParts(extensions, schemaRenames));
    }

    /** The schema of each part of an extension that does not end up where the rest of its schema does. */
    private Map<TableName, String> extensionParts(List<CatalogObject> extensions, Map<String, String> renames) {
        Map<TableName, String> places = new HashMap<>();
        for (CatalogObject extension : extensions) {
            CatalogObject installed = installed(extension);
            String place = installed != null ? installed.schema : fixedSchema(extension);
            if (place != null && !place.equals(renames.getOrDefault(extension.schema, extension.schema))) {
                extension.parts.forEach(part -> places.put(new TableName(extension.schema, part.name), place));
            }
        }
        return places;
    }

    private @Nullable CatalogObject installed(CatalogObject extension) {
        return objects.get(new Name(extension.id.catalog(), extension.identity));
    }

    @Nullable
    AvailableExtension available(CatalogObject extension) {
        return available.get(extension.name);
    }

    @Nullable
    String fixedSchema(CatalogObject extension) {
        AvailableExtension offer = available(extension);
        return offer == null ? null : offer.fixedSchema;
    }

    /** What the target holds under the name that a source object would get. */
    @Nullable
    CatalogObject namesake(CatalogObject object) {
        return objects.get(new Name(object.id.catalog(), identity(object)));
    }

    boolean hasSchema(String name) {
        return schemas.contains(name);
    }

    boolean holdsRelations(String schema) {
        return schemasWithRelations.contains(schema);
    }

    String schema(CatalogObject object) {
        return renamer.schema(object.schema);
    }

    /** A source object's full name on the target, for people. */
    String identity(CatalogObject object) {
        return object.kind == Kind.SCHEMA ? TableName.show(schema(object)) : renamer.show(object.identity);
    }

    String label(CatalogObject object) {
        return object.type + " " + identity(object);
    }
}
