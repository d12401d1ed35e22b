package io.trailgate.postgres.schema;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The user connected to the target, and what that server offers.
 *
 * @param administrator whether the user may install extensions that are not trusted
 * @param inheritedRoles the roles whose privileges the user has
 * @param assumableRoles the roles that the user may become
 * @param defaultGrantees the roles that default privileges let in on what the user creates
 */
record TargetUser(
        int version,
        String database,
        String name,
        boolean superuser,
        boolean administrator,
        boolean bypassesRowSecurity,
        boolean createsSchemas,
        Set<String> writableSchemas,
        Set<String> roles,
        Set<String> inheritedRoles,
        Set<String> assumableRoles,
        Set<String> defaultGrantees,
        Set<String> systemCollations) {

    static TargetUser read(Connection target) throws SQLException {
        return Queries.rows(target, Queries.load("target"), TargetUser::read).get(0);
    }

    private static TargetUser read(ResultSet row) throws SQLException {
        return new TargetUser(
                row.getInt("version"),
                row.getString("database"),
                row.getString("user"),
                row.getBoolean("superuser"),
                row.getBoolean("administrator"),
                row.getBoolean("bypasses_row_security"),
                row.getBoolean("creates_schemas"),
                names(row, "writable_schemas"),
                names(row, "roles"),
                names(row, "inherited_roles"),
                names(row, "assumable_roles"),
                names(row, "default_grantees"),
                names(row, "collations"));
    }

    private static Set<String> names(ResultSet row, String column) throws SQLException {
        return new LinkedHashSet<>(List.of((String[]) row.getArray(column).getArray()));
    }

    /** Whether the user may give an object to a role, and still manage it. */
    boolean mayHandTo(String role) {
        return inheritedRoles.contains(role) && assumableRoles.contains(role);
    }
}
