package io.trailgate.postgres.catalog;

import io.trailgate.core.PortableType;
import io.trailgate.postgres.session.Sql;
import java.util.Set;

/**
 * A column's type, with any domains looked through.
 *
 * @param name the name in {@code pg_type}, with no schema
 * @param sql the spelling for a cast that cuts nothing
 * @param kind its {@code typtype}
 * @param modifier the one that a domain gives it, or -1
 * @param element for an array, the name of its elements' type
 */
public record BaseType(
        long oid, long arrayOid, String schema, String name, String sql, char kind, int modifier, String element) {
    /** Built-in types whose binary form is the same on every server and holds no object numbers. */
    private static final Set<String> PORTABLE_IN_BINARY = Set.of(("bool int2 int4 int8 float4 float8 numeric money oid"
                    + " text varchar bpchar name char bytea bit varbit uuid json jsonb tsvector pg_lsn"
                    + " date time timetz timestamp timestamptz interval inet cidr macaddr macaddr8"
                    + " point line lseg box path polygon circle int4range int8range numrange daterange tsrange tstzrange"
                    + " int4multirange int8multirange nummultirange datemultirange tsmultirange tstzmultirange")
            .split(" "));

    public boolean builtIn() {
        return schema.equals("pg_catalog");
    }

    public boolean isArray() {
        return !element.isEmpty();
    }

    public boolean travelsInBinary() {
        return kind == 'e' || (builtIn() && PORTABLE_IN_BINARY.contains(isArray() ? element : name));
    }

    /** The same on two servers for the same type, even if its schema is renamed. */
    public String nativeName() {
        return builtIn() ? name : "user:" + name;
    }

    /** An extension keeps a type's operators beside it; those for enums, arrays and the like are built in. */
    public String operator(String symbol) {
        return builtIn() || kind != 'b' || isArray() ? symbol : "OPERATOR(" + Sql.name(schema) + "." + symbol + ")";
    }

    public PortableType portable() {
        if (isArray()) {
            return PortableType.ARRAY;
        }
        return switch (nativeName()) {
            case "bool" -> PortableType.BOOLEAN;
            case "int2", "int4", "int8" -> PortableType.INTEGER;
            case "numeric" -> PortableType.DECIMAL;
            case "float4", "float8" -> PortableType.FLOAT;
            case "text", "varchar", "bpchar", "name" -> PortableType.TEXT;
            case "bytea" -> PortableType.BYTES;
            case "date" -> PortableType.DATE;
            case "time" -> PortableType.TIME;
            case "timestamp" -> PortableType.TIMESTAMP;
            case "timestamptz" -> PortableType.INSTANT;
            case "interval" -> PortableType.INTERVAL;
            case "uuid" -> PortableType.UUID;
            case "json", "jsonb" -> PortableType.JSON;
            case "xml" -> PortableType.XML;
            default -> kind == 'e' ? PortableType.ENUM : PortableType.OTHER;
        };
    }
}
