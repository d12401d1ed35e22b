package io.trailgate.bench;

import io.trailgate.bench.Limit.Stage;
import io.trailgate.core.Units;
import java.util.List;

/** The workloads. At scale 1, each race is sized to take native replication 10 to 20 seconds. */
final class Workloads {
    /** Ticket sales: each touches one of many wallets, one of 200 shows and one of 8 venues. */
    private static final Race OLTP = new Race("oltp", """
            CREATE TABLE venue (id smallint PRIMARY KEY, name text, takings numeric(14,2));
            CREATE TABLE show (id int PRIMARY KEY, title text, sold int, last_sale timestamptz);
            CREATE TABLE wallet (id bigint PRIMARY KEY, owner text, credit numeric(12,2), used timestamptz);
            CREATE TABLE ticket (id bigint PRIMARY KEY, show int, wallet bigint, seat text, price numeric(6,2));""", 600_000, """
            INSERT INTO venue SELECT g, 'Hall ' || g, 0 FROM generate_series(0, 7) g;
            INSERT INTO show SELECT g, 'Show ' || g, 0 FROM generate_series(0, 199) g;
            INSERT INTO wallet SELECT g, md5(g::text) || '@example.org', 500 FROM generate_series(1, :size) g;""", 450_000, 4, """
            UPDATE wallet SET credit = credit - (9.5 + i % 60), used = now() WHERE id = k;
            INSERT INTO ticket VALUES (i, k % 200, k, chr(65 + i % 26) || i % 40, 9.5 + i % 60);
            UPDATE show SET sold = sold + 1, last_sale = now() WHERE id = k % 200;
            UPDATE venue SET takings = takings + 9.5 + i % 60 WHERE id = k % 8;""");

    /** Parcel scans, of which one in three moves the parcel in the secondary index. */
    private static final Race UPDATE = new Race("update", """
            CREATE TABLE parcel (id bigint PRIMARY KEY, depot int, scans smallint, seen timestamptz, grams int,
              recipient text, address text);
            CREATE INDEX ON parcel (depot);""", 1_500_000, """
            INSERT INTO parcel SELECT g, random() * 40000, 0, now(), random() * 30000, md5('r' || g),
              md5('s' || g) || ' Street, ' || md5('t' || g) FROM generate_series(1, :size) g;""", 700_000, 1, """
            UPDATE parcel SET scans = scans + 1, seen = now(),
              depot = CASE WHEN i % 3 = 0 THEN i % 40000 ELSE depot END WHERE id = k;""");

    private static final String RIDE = """
            CREATE TABLE ride (id bigint PRIMARY KEY, bike int, rider uuid, began timestamptz, took interval,
              km real, fare numeric(7,2), member boolean, client inet, dock text);""";

    private static final Race INSERT = new Race("insert", RIDE, 0, "", 9000, 500, rides("i * 500 - 499, i * 500"));

    private static final Race LOAD = Race.load(
            "load",
            RIDE + "CREATE INDEX ON ride (bike, began); CREATE INDEX ON ride (rider);",
            2_000_000,
            rides("1, :size"));

    /** A library. Each transaction opens a loan, renews one, ends one and replaces a card; few rows change twice. */
    private static final Race MIXED = new Race("mixed", """
            CREATE TABLE patron (id uuid PRIMARY KEY, card text NOT NULL UNIQUE, name text);
            CREATE TABLE loan (id uuid PRIMARY KEY, patron uuid NOT NULL REFERENCES patron, due date, terms jsonb);
            CREATE INDEX ON loan (patron);
            CREATE TABLE loan_item (loan uuid REFERENCES loan, line smallint, title text, PRIMARY KEY (loan, line));""", 300_000, """
            INSERT INTO patron SELECT md5('p' || g)::uuid, md5('c' || g), 'Patron ' || g
              FROM generate_series(1, :size) g;
            INSERT INTO loan SELECT md5('l' || g)::uuid, md5('p' || g)::uuid, current_date, '{"days": 21}'
              FROM generate_series(1, :size) g;
            INSERT INTO loan_item SELECT id, line, md5(id::text || line) FROM loan, generate_series(1, 2) line;""", 100_000, 8, """
            INSERT INTO loan VALUES (md5('l' || :size + i)::uuid, md5('p' || k)::uuid, current_date, '{"days": 14}');
            INSERT INTO loan_item SELECT md5('l' || :size + i)::uuid, g, md5(i || '/' || g) FROM generate_series(1, 2) g;
            UPDATE loan SET due = due + 7 WHERE id = md5('l' || i + k)::uuid;
            DELETE FROM loan_item WHERE loan = md5('l' || i)::uuid;
            DELETE FROM loan WHERE id = md5('l' || i)::uuid;
            UPDATE patron SET card = md5('n' || i) WHERE id = md5('p' || k)::uuid;""");

    /** The xml column makes Trailgate's whole stream text, while the subscription stays binary. */
    private static final Race TEXT = new Race(
            "text",
            """
            CREATE TABLE station (id int PRIMARY KEY, reported timestamptz, celsius float8, rain numeric(9,1));
            CREATE TABLE bulletin (id bigint PRIMARY KEY, station int, issued timestamptz, hpa float8, body xml);""",
            200_000,
            "INSERT INTO station SELECT g, now(), 0, 0 FROM generate_series(1, :size) g;",
            550_000,
            2,
            """
            UPDATE station SET reported = now(), celsius = random() * 40, rain = rain + 0.2 WHERE id = k;
            INSERT INTO bulletin VALUES (i, k, now(), 950 + random() * 100,
              xmlelement(name report, xmlattributes(k AS station), xmlforest(i % 360 AS wind, md5(i::text) AS sky)));""");

    /** With no index, a row is found by a scan. The table keeps its 5,000 rows at any scale. */
    private static final Race KEYLESS = new Race(
            "keyless",
            """
            CREATE TABLE shelf (place int, article text, pieces int, counted timestamptz);
            ALTER TABLE shelf REPLICA IDENTITY FULL;""",
            0,
            "INSERT INTO shelf SELECT g, md5(g::text), 100, NULL FROM generate_series(0, 4999) g;",
            15_000,
            3,
            """
            k := floor(random() * 5000);
            UPDATE shelf SET pieces = pieces - 1, counted = now() WHERE place = k;
            DELETE FROM shelf WHERE place = i % 5000;
            INSERT INTO shelf VALUES (i % 5000, md5('a' || i), 100, NULL);""");

    private static final Limit LONG_TRANSACTION = new Limit(
            rows -> "One transaction of " + Units.count(rows, "row"),
            RIDE,
            5_000_000,
            List.of(new Stage("load", ""), new Stage("insert", rides("1, :size"))));

    static final List<Workload> ALL = List.of(
            OLTP,
            UPDATE,
            INSERT,
            LOAD,
            MIXED,
            TEXT,
            KEYLESS,
            new Latency(),
            new Deployments(OLTP, LOAD),
            LONG_TRANSACTION,
            largeValues("binary", "int"),
            largeValues("text", "xml"));

    private Workloads() {}

    private static String rides(String range) {
        return """
                INSERT INTO ride SELECT g, random() * 20000, md5('r' || g % 300000)::uuid,
                  timestamptz '2025-03-01' + g * interval '3 s', random() * interval '1 h', random() * 15, random() * 30,
                  g % 4 > 0, inet '10.0.0.0' + g % 999983, 'Dock ' || left(md5(g::text), 8 + g % 20)
                FROM generate_series(""" + range + ") g;";
    }

    /** Each stage writes a row with a large text and a row with a large bytea. A spare column picks the stream. */
    private static Limit largeValues(String stream, String spareType) {
        String bytes = "(SELECT substr(string_agg(sha512(float8send(random())), ''), 1, :size)"
                + " FROM generate_series(0, :size / 64))";
        String text = "left(encode(" + bytes + ", 'base64'), :size)";
        String insert = "INSERT INTO asset (words, bytes) VALUES (" + text + ", NULL), (NULL, " + bytes + ")";
        String update = "UPDATE asset SET words = " + text + " WHERE id = 1; UPDATE asset SET bytes = " + bytes
                + " WHERE id = 2";
        return new Limit(
                size -> Units.bytes(size) + " values, " + stream + " stream",
                "CREATE TABLE asset (id serial PRIMARY KEY, words text, bytes bytea, spare " + spareType + ")",
                100 << 20,
                List.of(new Stage("load", insert), new Stage("insert", insert), new Stage("update", update)));
    }
}
