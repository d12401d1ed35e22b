package io.trailgate.postgres.catalog;

/**
 * A column.
 *
 * @param typeOid as declared, which may be a domain
 * @param declaredModifier as declared
 * @param generated empty, {@code s} for stored or {@code v} for virtual
 * @param filledByItself whether an insert may leave it out
 */
public record Attribute(
        int number,
        String name,
        long typeOid,
        int declaredModifier,
        BaseType type,
        String generated,
        boolean alwaysIdentity,
        boolean notNull,
        boolean filledByItself) {

    public boolean isGenerated() {
        return !generated.isEmpty();
    }

    public int modifier() {
        return declaredModifier >= 0 ? declaredModifier : type.modifier();
    }
}
