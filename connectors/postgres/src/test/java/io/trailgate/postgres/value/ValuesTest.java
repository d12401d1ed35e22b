package io.trailgate.postgres.value;

import static org.assertj.core.api.Assertions.assertThat;

import io.trailgate.core.Column;
import io.trailgate.core.Encoding;
import io.trailgate.core.PortableType;
import io.trailgate.core.connector.ValueText;
import io.trailgate.testkit.Servers;
import io.trailgate.testkit.TestDatabase;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the codecs equal to a real server's own text. */
class ValuesTest {
    private static final TestDatabase DATABASE = TestDatabase.create(Servers.source());

    private static ValueText codec(String type) {
        return Values.of(new Column(1, "c", PortableType.OTHER, type, -1, Encoding.BINARY, false));
    }

    /** Compares each value of the query's column v, and an array of them all. */
    private static void compare(String type, String query) throws SQLException {
        try (Connection connection = DATABASE.connect();
                Statement sql = connection.createStatement()) {
            sql.execute("SET TimeZone = 'UTC'; SET lc_monetary = 'C'; SET extra_float_digits = 3; SELECT setseed(0.5)");
            sql.execute("CREATE TEMP TABLE t AS SELECT v::pg_catalog.\"" + type + "\" FROM (" + query + ") q");
            String send;
            try (ResultSet row = sql.executeQuery("SELECT typsend FROM pg_type WHERE typname = '" + type + "'")) {
                assertThat(row.next()).isTrue();
                send = row.getString(1);
            }
            compare(sql, type, "SELECT " + send + "(v), format('%s', v) FROM t");
            if (!type.startsWith("_")) {
                compare(sql, "_" + type, "SELECT array_send(array_agg(v)), array_agg(v)::text FROM t");
            }
        }
    }

    private static void compare(Statement sql, String type, String query) throws SQLException {
        try (ResultSet rows = sql.executeQuery(query)) {
            assertThat(rows.isBeforeFirst()).isTrue();
            while (rows.next()) {
                assertThat(codec(type).of(ByteBuffer.wrap(rows.getBytes(1)))).isEqualTo(rows.getString(2));
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '~', textBlock = """
            bool # t|f
            int2 # 0|-32768
            int4 # -2147483648|7
            int8 # 9223372036854775807
            oid # 4294967295
            float4 # 0|-0|NaN|-Infinity|1e-45|3.4028235e38|100000|1000000|0.0001|0.00001|16777216|0.1
            float8 # Infinity|5e-324|1.7976931348623157e308|1e23|2e23|1e14|1e15|0.30000000000000004|-2e-3
            numeric # 0|0.000|NaN|Infinity|-Infinity|-0.00000001|10000|1e40|12345.678900|0.5
            money # 0|-1234567.89|-92233720368547758.08
            text # |NULL|a b|"q"\\|{é😀},
            varchar # a
            bpchar # a  |b
            name # a
            char # a||,
            bytea # |\\x00ff
            bit # 1|101010101
            varbit # |0010
            uuid # ffeebc99-9c0b-4ef8-bb6d-6bb9bd380a11
            json # {"a":  1}
            jsonb # {"b": [1, null], "a": "é"}
            tsvector # |a:1A,2B,3C,16383 'it''s' 'b\\\\c' é
            pg_lsn # 0/0|FFFFFFFF/FFFFFFFF
            date # infinity|-infinity|0001-12-31 BC|4713-01-01 BC|5874897-12-31|1999-12-31
            time # 00:00|24:00|01:02:03.000450
            timetz # 01:00+00|01:00-05:30|01:00+10|01:00+00:00:15|01:00+00:30
            timestamp # infinity|-infinity|0044-03-15 12:00 BC|294276-12-31 23:59:59.999999|1999-12-31 23:59:59.5
            timestamptz # 0044-03-15 12:00+01 BC|2026-01-05 10:20:35.000275-08
            interval # 0|1 year 1 mon 1 day|-1 year +2 days -00:00:00.5|-1 day +100:00|-1 mon|25 mons 00:00:01
            inet # 1.2.3.4|200.0.0.1/8|::|::1|::2|::1.2.3.4|::ffff:1.2.3.4|1::/64|1:0:2:0:0:3:0:0|1:0:2:3:4:5:6:ffff
            cidr # 10.0.0.0/8|1.2.3.4/32|2001:db8::/32|::1/128
            macaddr # 08:00:2b:01:02:ff
            macaddr8 # 08:00:2b:01:02:03:04:ff
            point # (1.5,-2e20)
            line # {1,-1,0.5}
            lseg # [(0,0),(1,2)]
            box # (0,0),(1,2)|(3,4),(5,6)
            path # [(0,0),(1,2)]|((0,0),(1,2),(3,1))
            polygon # ((0,0),(1,2),(3,1))
            circle # <(1,2),3>
            int4range # empty|(,)|[1,5]|(,3)
            int8range # [1,)
            numrange # (1.50,2]
            daterange # [0044-03-15 BC,infinity]
            tsrange # [2020-01-01,2021-01-01)
            tstzrange # (2020-01-01,)
            int4multirange # {}|{[1,2),[5,)}
            int8multirange # {[1,2)}
            nummultirange # {(1.5,2]}
            datemultirange # {[2020-01-01,2021-01-01)}
            tsmultirange # {[2020-01-01,2021-01-01)}
            tstzmultirange # {[2020-01-01,2021-01-01)}
            _int4 # {}|{NULL,1}|{{1,2},{3,4}}|[0:1][-2:-2]={{1},{2}}
            """)
    void edgesReadAsTheServerWritesThem(String type, String values) throws SQLException {
        compare(type, "SELECT regexp_split_to_table($v$" + values + "$v$, '\\|') AS v");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '~', textBlock = """
            float4 # (random() - 0.5) * 10 ^ (random() * 60 - 30)
            float8 # (random() - 0.5) * 10 ^ (random() * 600 - 300)
            float8 # 2::float8 ^ (i - 1000)
            float4 # 2::float8 ^ (i % 270 - 145)
            numeric # round(((random() - 0.5) * 10 ^ (random() * 40 - 20))::numeric, i % 25)
            timestamptz # to_timestamp((random() - 0.5) * 2e11)
            interval # make_interval(0, i % 29 - 14, 0, i % 5 - 2, 0, 0, (random() - 0.5) * 1e6 * (i % 3))
            """)
    void seededValuesDoToo(String type, String value) throws SQLException {
        compare(type, "SELECT " + value + " AS v FROM generate_series(1, 2000) i");
    }

    @Test
    void anUnknownTypeIsShownInHex() {
        assertThat(codec("_xid8").of(ByteBuffer.wrap(new byte[] {1, -1}))).isEqualTo("\\x01ff");
    }
}
