package io.trailgate.core;

/**
 * One statement that builds a missing object on the target. Steps are journalled there, and each runs in a transaction
 * that also strikes it from the journal.
 *
 * @param object what it builds, for progress and messages, such as {@code index app.orders_pkey}
 * @param required whether a failure stops the load; otherwise the object is named as not created
 */
public record SchemaStep(Phase phase, String object, String sql, boolean required) {
    /** When a step runs. Within a phase steps start in the order given. */
    public enum Phase {
        /** Before the first row: all that the tables need, and the tables. */
        TABLES(false),
        /** After the last row: index builds, which depend on no other step of the phase. */
        INDEXES(true),
        /** Constraints that adopt those indexes, and whatever else apply needs. */
        KEYS(false),
        /** Gathering the planner's statistics. */
        STATISTICS(true),
        /** Once apply has brought all tables to one CSN: foreign keys, views, triggers, comments and grants. */
        FINISH(false);

        private final boolean parallel;

        Phase(boolean parallel) {
            this.parallel = parallel;
        }

        public boolean parallel() {
            return parallel;
        }
    }
}
