package io.trailgate.postgres.schema;

import io.trailgate.core.SchemaStep;
import io.trailgate.core.SchemaStep.Phase;
import io.trailgate.core.TableName;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Carries grants over. Objects belong to the connecting user, except those that run with their owner's rights: these
 * are closed to all from their creation, and opened only in the step that hands them to their true owner.
 */
final class Privileges {
    private static final String PUBLIC = "";

    private record Grant(
            ObjectId id, String reference, @Nullable String grantee, String privileges, boolean grantable) {}

    private final Definitions definitions;
    private final Target target;
    private final TargetUser user;
    private final Report report;
    private final Map<ObjectId, List<Grant>> grants;

    Privileges(Set<CatalogObject> created, Definitions definitions, Target target, Report report) throws SQLException {
        this.definitions = definitions;
        this.target = target;
        this.user = target.user;
        this.report = report;
        List<ObjectId> ids = created.stream()
                .flatMap(Privileges::grantable)
                .map(object -> object.id)
                .toList();
        grants = definitions.query(Queries.load("privileges"), ids, Privileges::read).stream()
                .collect(Collectors.groupingBy(Grant::id));
    }

    private static Grant read(ResultSet row) throws SQLException {
        return new Grant(
                ObjectId.read(row, ""),
                row.getString("reference"),
                row.getString("grantee"),
                Objects.requireNonNullElse(row.getString("privileges"), ""),
                row.getBoolean("is_grantable"));
    }

    /** The object, and for a table the sequences of its identity columns. */
    private static Stream<CatalogObject> grantable(CatalogObject object) {
        return Stream.concat(
                Stream.of(object),
                object.parts.stream().filter(part -> object.kind.isTable() && part.kind == Kind.SEQUENCE));
    }

    /** The step to follow an object's creation, if it would run with the wrong user's rights. */
    Optional<SchemaStep> closing(CatalogObject object, Phase phase) {
        if (!runsAsAnother(object)) {
            return Optional.empty();
        }
        String everyone = Stream.concat(Stream.of(PUBLIC), user.defaultGrantees().stream())
                .map(Privileges::role)
                .collect(Collectors.joining(", "));
        return reference(object)
                .map(reference -> new SchemaStep(
                        phase,
                        "protection of " + target.label(object),
                        "REVOKE ALL ON " + reference + " FROM " + everyone,
                        false));
    }

    /** Schemas come last, since handing an object over borrows a privilege on its schema. */
    List<SchemaStep> steps(List<CatalogObject> created) {
        return created.stream()
                .sorted(Comparator.comparing(object -> object.kind == Kind.SCHEMA))
                .flatMap(Privileges::grantable)
                .flatMap(object -> reference(object).flatMap(reference -> step(object, reference)).stream())
                .toList();
    }

    private Optional<SchemaStep> step(CatalogObject object, String reference) {
        boolean handedOver = runsAsAnother(object);
        if (handedOver && !user.mayHandTo(object.owner)) {
            report.note(
                    "Owner and grants of what runs with the rights of " + TableName.show(object.owner)
                            + ", a role that " + TableName.show(user.name()) + " cannot become on the target",
                    object);
            return Optional.empty();
        }
        List<String> statements = new ArrayList<>();
        if (handedOver) {
            statements.add(handOver(object, reference));
        } else if (!object.owner.equals(user.name())) {
            report.ownerNotCarried(object.owner);
        }
        List<Grant> held = grants.getOrDefault(object.id, List.of());
        boolean startsPublic = !handedOver && (object.kind == Kind.ROUTINE || object.kind == Kind.TYPE);
        if (startsPublic && held.stream().noneMatch(grant -> PUBLIC.equals(grant.grantee))) {
            statements.add("REVOKE ALL ON " + reference + " FROM PUBLIC");
        }
        String owner = handedOver ? object.owner : user.name();
        for (Grant grant : held) {
            String grantee = grant.grantee;
            if (grantee == null || grantee.equals(owner) || (startsPublic && grantee.equals(PUBLIC))) {
                continue;
            }
            if (grantee.equals(PUBLIC) || user.roles().contains(grantee)) {
                statements.add("GRANT " + grant.privileges + " ON " + reference + " TO " + role(grantee)
                        + (grant.grantable ? " WITH GRANT OPTION" : ""));
            } else {
                report.roleMissing(grantee);
            }
        }
        String label = (handedOver ? "owner and grants of " : "grants on ") + target.label(object);
        return statements.isEmpty()
                ? Optional.empty()
                : Optional.of(new SchemaStep(Phase.FINISH, label, String.join(";\n", statements), false));
    }

    /** Unless a superuser hands it over, the new owner must be able to create objects in the schema. */
    private String handOver(CatalogObject object, String reference) {
        String owner = role(object.owner);
        String alter = "ALTER " + reference + " OWNER TO " + owner;
        if (user.superuser() || target.hasSchema(target.schema(object))) {
            return alter;
        }
        String privilege = "CREATE ON SCHEMA " + Queries.quote(target.schema(object));
        return "GRANT " + privilege + " TO " + owner + ";\n" + alter + ";\nREVOKE " + privilege + " FROM " + owner;
    }

    private boolean runsAsAnother(CatalogObject object) {
        return object.is(Trait.RUNS_AS_OWNER) && !object.owner.equals(user.name());
    }

    private Optional<String> reference(CatalogObject object) {
        return Optional.ofNullable(grants.get(object.id))
                .map(held -> definitions.reference(object, held.get(0).reference));
    }

    private static String role(String name) {
        return name.equals(PUBLIC) ? "PUBLIC" : Queries.quote(name);
    }
}
