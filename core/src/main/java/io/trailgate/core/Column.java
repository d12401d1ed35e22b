package io.trailgate.core;

/**
 * A column whose values are carried.
 *
 * @param id stays the same when the column is renamed
 * @param nativeType the source engine's name for the type
 * @param modifier the type's length or precision as that engine encodes it; -1 for none
 */
public record Column(
        int id, String name, PortableType type, String nativeType, int modifier, Encoding encoding, boolean key) {
    public Column withEncoding(Encoding other) {
        return new Column(id, name, type, nativeType, modifier, other, key);
    }
}
