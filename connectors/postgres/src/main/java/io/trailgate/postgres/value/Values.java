package io.trailgate.postgres.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trailgate.core.Column;
import io.trailgate.core.Csn;
import io.trailgate.core.Encoding;
import io.trailgate.core.PortableType;
import io.trailgate.core.connector.ValueText;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Chooses a column's codec. The text is that of a session in UTC, with ISO dates and the C locale. */
public final class Values {
    private Values() {}

    /** A binary value of a type that is not known here is shown in hex. */
    public static ValueText of(Column column) {
        if (column.encoding() == Encoding.TEXT || column.type() == PortableType.ENUM) {
            return Values::text;
        }
        ValueText known = named(column.nativeType());
        return known == null ? Values::hex : known;
    }

    private static @Nullable ValueText named(String type) {
        if (type.startsWith("_")) {
            ValueText element = named(type.substring(1));
            return element == null ? null : Containers.array(element, type.equals("_box") ? ';' : ',');
        }
        if (type.endsWith("multirange")) {
            ValueText range = named(type.replace("multi", ""));
            return range == null ? null : Containers.multirange(range);
        }
        return switch (type) {
            case "bool" -> in -> in.get() == 0 ? "f" : "t";
            case "int2" -> in -> Short.toString(in.getShort());
            case "int4" -> Values::int4;
            case "int8" -> Values::int8;
            case "oid" -> in -> Integer.toUnsignedString(in.getInt());
            case "float4" -> Numbers::float4;
            case "float8" -> Numbers::float8;
            case "numeric" -> Numbers::numeric;
            case "money" -> Numbers::money;
            case "text", "varchar", "bpchar", "name", "json" -> Values::text;
            case "jsonb" -> in -> text(in.position(in.position() + 1));
            case "char" -> Values::character;
            case "bytea" -> Values::hex;
            case "bit", "varbit" -> Values::bits;
            case "uuid" -> in -> new UUID(in.getLong(), in.getLong()).toString();
            case "pg_lsn" -> in -> new Csn(in.getLong()).toString();
            case "tsvector" -> Containers::lexemes;
            case "date" -> Times::date;
            case "time" -> Times::time;
            case "timetz" -> Times::timeWithZone;
            case "timestamp" -> Times::timestamp;
            case "timestamptz" -> Times::instant;
            case "interval" -> Times::interval;
            case "inet", "cidr" -> Addresses::network;
            case "macaddr", "macaddr8" -> in -> HexFormat.ofDelimiter(":").formatHex(rest(in));
            case "point" -> Shapes::point;
            case "line" -> Shapes::line;
            case "lseg" -> in -> "[" + Shapes.points(in, 2) + "]";
            case "box" -> in -> Shapes.points(in, 2);
            case "path" -> Shapes::path;
            case "polygon" -> in -> "(" + Shapes.points(in, in.getInt()) + ")";
            case "circle" -> in -> "<" + Shapes.point(in) + "," + Numbers.float8(in) + ">";
            case "int4range" -> Containers.range(Values::int4);
            case "int8range" -> Containers.range(Values::int8);
            case "numrange" -> Containers.range(Numbers::numeric);
            case "daterange" -> Containers.range(Times::date);
            case "tsrange" -> Containers.range(Times::timestamp);
            case "tstzrange" -> Containers.range(Times::instant);
            default -> null;
        };
    }

    static byte[] rest(ByteBuffer in) {
        byte[] bytes = new byte[in.remaining()];
        in.get(bytes);
        return bytes;
    }

    static String text(ByteBuffer in) {
        return new String(rest(in), UTF_8);
    }

    private static String hex(ByteBuffer in) {
        return "\\x" + HexFormat.of().formatHex(rest(in));
    }

    private static String int4(ByteBuffer in) {
        return Integer.toString(in.getInt());
    }

    private static String int8(ByteBuffer in) {
        return Long.toString(in.getLong());
    }

    private static String character(ByteBuffer in) {
        int code = in.get() & 0xff;
        return code == 0 ? "" : code < 0x80 ? Character.toString(code) : "\\" + Integer.toOctalString(code);
    }

    private static String bits(ByteBuffer in) {
        char[] digits = new char[in.getInt()];
        for (int i = 0; i < digits.length; i++) {
            digits[i] = (in.get(in.position() + i / 8) & (0x80 >> (i % 8))) == 0 ? '0' : '1';
        }
        return new String(digits);
    }
}
