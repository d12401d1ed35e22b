package io.trailgate.postgres.schema;

import io.trailgate.core.TableName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Judges each source object by itself: is it on the target already, and if not, could it be created there? */
final class Obstacles {
    private static final String BY_HAND = "Create it on the target by hand, or leave out the tables that need it.";
    static final Obstacle UNSUPPORTED = dependency("Trailgate does not create objects of this kind");
    static final Obstacle CIRCULAR = dependency("its definition depends on itself");
    static final Obstacle NOT_REPLICATED = new Obstacle(
            "SCHEMA_DEPENDENCY", "it is not replicated", "Replicate it too, or create it on the target by hand.");

    private final Target target;
    private final TargetUser user;
    private final Set<Long> replicated;
    private final Set<Long> missing;
    /** Who gets each name on the target; renaming may send two schemas to one. */
    private final Map<String, CatalogObject> claims = new HashMap<>();

    Obstacles(Target target, Set<Long> replicated, Set<Long> missing) {
        this.target = target;
        this.user = target.user;
        this.replicated = replicated;
        this.missing = missing;
    }

    /** The members of an existing table count as present, since it is never altered. */
    boolean isPresent(CatalogObject object) {
        if (object.parent != null) {
            return isPresent(object.parent);
        }
        if (isReplicated(object)) {
            return !missing.contains(object.id.oid());
        }
        if (isSystemCollation(object)) {
            return user.systemCollations().contains(object.name);
        }
        return target.namesake(object) != null;
    }

    boolean isReplicated(CatalogObject object) {
        return object.kind == Kind.TABLE && replicated.contains(object.id.oid());
    }

    /** What stands in the way of an object that is not present, apart from what it needs. */
    Optional<Obstacle> to(CatalogObject object) {
        return Optional.ofNullable(ofKind(object))
                .or(() -> Optional.ofNullable(ofSchema(object)))
                .or(() -> Stream.concat(Stream.of(object), object.parts.stream())
                        .filter(named -> object.kind != Kind.EXTENSION)
                        .map(this::ofName)
                        .filter(Objects::nonNull)
                        .findFirst());
    }

    private @Nullable Obstacle ofKind(CatalogObject object) {
        return switch (object.kind) {
            case UNSUPPORTED -> UNSUPPORTED;
            case SCHEMA -> user.createsSchemas() ? null : noCreateOnDatabase();
            case EXTENSION -> ofExtension(object);
            case COLLATION -> isSystemCollation(object) ? dependency("the target's host lacks that locale") : null;
            case ROUTINE ->
                object.is(Trait.NEEDS_SUPERUSER) && !user.superuser()
                        ? dependency("its language or options take a superuser")
                        : null;
            case TABLE -> {
                if (isReplicated(object)) {
                    yield null;
                }
                yield object.is(Trait.UNLOGGED)
                        ? dependency("it is unlogged, so its rows cannot be read")
                        : NOT_REPLICATED;
            }
            case PARTITIONED_TABLE -> ofPartitionedTable(object);
            case PARTITION, INHERITANCE ->
                object.joined()
                        .map(this::ofParent)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null);
            case INDEX -> object.is(Trait.NOT_VALID) ? dependency("it is invalid on the source") : null;
            default -> null;
        };
    }

    private @Nullable Obstacle ofExtension(CatalogObject extension) {
        Target.AvailableExtension offer = target.available(extension);
        if (offer == null) {
            return new Obstacle(
                    "EXTENSION_UNAVAILABLE",
                    "it is not available on the target's server",
                    "Install the extension's package there, or leave out the tables that need it.");
        }
        if (offer.needsSuperuser() && !user.administrator()) {
            return new Obstacle(
                    "EXTENSION_PRIVILEGE",
                    "only a superuser may install it",
                    "As a superuser, run on the target: CREATE EXTENSION " + Queries.quote(extension.name) + ";");
        }
        return user.createsSchemas() ? null : noCreateOnDatabase();
    }

    /** One without any leaf loses no rows by being created. */
    private @Nullable Obstacle ofPartitionedTable(CatalogObject table) {
        List<CatalogObject> leaves = table.partitionTree()
                .filter(below -> below.kind != Kind.PARTITIONED_TABLE)
                .toList();
        if (leaves.isEmpty() || leaves.stream().anyMatch(leaf -> missing.contains(leaf.id.oid()))) {
            return null;
        }
        return leaves.stream().anyMatch(this::isReplicated)
                ? dependency("its partitions' rows go to existing tables")
                : NOT_REPLICATED;
    }

    private @Nullable Obstacle ofParent(CatalogObject parent) {
        CatalogObject existing = target.namesake(parent);
        if (existing == null) {
            return null;
        }
        if (existing.kind != parent.kind) {
            return nameTaken(existing);
        }
        return user.inheritedRoles().contains(existing.owner)
                ? null
                : noPrivilege("does not own " + existing.identity, Queries.quote(existing.owner));
    }

    private @Nullable Obstacle ofSchema(CatalogObject object) {
        String schema = target.schema(object);
        boolean inSchema = object.parent == null && object.kind != Kind.EXTENSION && object.kind != Kind.SCHEMA;
        return inSchema && target.hasSchema(schema) && !user.writableSchemas().contains(schema)
                ? noPrivilege(
                        "may not create objects in schema " + TableName.show(schema),
                        "USAGE, CREATE ON SCHEMA " + Queries.quote(schema))
                : null;
    }

    private @Nullable Obstacle ofName(CatalogObject object) {
        if (!object.id.isRelation()) {
            return null;
        }
        CatalogObject existing = target.namesake(object);
        if (existing != null) {
            return nameTaken(existing);
        }
        CatalogObject first = claims.computeIfAbsent(target.identity(object), name -> object);
        return first == object
                ? null
                : new Obstacle(
                        "NAME_TAKEN",
                        "the source's " + first.identity + " gets the same name",
                        "Map the two schemas to different ones.");
    }

    private static boolean isSystemCollation(CatalogObject object) {
        return object.kind == Kind.COLLATION && object.schema.equals("pg_catalog");
    }

    private static Obstacle dependency(String reason) {
        return new Obstacle("SCHEMA_DEPENDENCY", reason, BY_HAND);
    }

    private static Obstacle nameTaken(CatalogObject existing) {
        return new Obstacle(
                "NAME_TAKEN",
                "the target's " + existing.type + " " + existing.identity + " is in the way",
                "Rename or drop it on the target.");
    }

    private Obstacle noCreateOnDatabase() {
        return noPrivilege(
                "may not create objects in database " + TableName.show(user.database()),
                "CREATE ON DATABASE " + Queries.quote(user.database()));
    }

    private Obstacle noPrivilege(String lack, String grant) {
        return new Obstacle(
                "TARGET_PRIVILEGE",
                "user " + TableName.show(user.name()) + " " + lack,
                "Run on the target: GRANT " + grant + " TO " + Queries.quote(user.name()) + ";");
    }
}
