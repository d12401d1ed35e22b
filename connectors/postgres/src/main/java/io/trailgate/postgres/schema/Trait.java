package io.trailgate.postgres.schema;

/** What the planner must know of an object beyond its kind. */
enum Trait {
    /** A view or a SECURITY DEFINER function. */
    RUNS_AS_OWNER,
    NEEDS_SUPERUSER,
    UNLOGGED,
    /** It has a counterpart on the parent table. */
    INHERITED,
    /** A constraint that old rows may break, or an index whose build failed. */
    NOT_VALID,
    /** The index of a primary key or replica identity, which apply finds rows by. */
    IDENTIFIES_ROWS
}
