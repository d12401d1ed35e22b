package io.trailgate.cli.apply;

import java.util.Locale;

/** Kinds of table that are applied in different ways. All have the same columns, so one workload suits them all. */
enum Shape {
    KEYED("PRIMARY KEY (a)"),
    COMPOSITE("PRIMARY KEY (b, a)"),
    SECOND_UNIQUE("PRIMARY KEY (a), UNIQUE (u)"),
    FULL_IDENTITY("PRIMARY KEY (a)", "ALTER TABLE @ REPLICA IDENTITY FULL", ""),
    /** 1 and 1.0 are one key in two spellings. */
    NUMERIC_KEY("PRIMARY KEY (a)", "ALTER TABLE @ ALTER a TYPE numeric"),
    TYPED_KEY(
            "PRIMARY KEY (a, b)",
            "CREATE DOMAIN number AS int; CREATE TYPE letter AS ENUM ('q', 'p');"
                    + " ALTER TABLE @ ALTER a TYPE number, ALTER b TYPE letter USING b::letter"),
    WITH_ARRAY("PRIMARY KEY (a)", "ALTER TABLE @ ADD list int[] DEFAULT '{1,NULL}'"),
    KEYLESS("", "ALTER TABLE @ ADD doc json DEFAULT '{\"no\":  \"equality\"}'"),
    /** Rows that are equal need not be the same. */
    KEYLESS_NUMERIC("", "ALTER TABLE @ ALTER a TYPE numeric, ALTER b TYPE char(3)"),
    KEYLESS_INDEXED("", "CREATE INDEX ON @ (u)"),
    KEYLESS_UNIQUE("UNIQUE (u)"),
    WIDER_TARGET("PRIMARY KEY (a)", "", "ALTER TABLE @ ALTER a TYPE bigint, ALTER u TYPE numeric"),
    ALWAYS_IDENTITY("PRIMARY KEY (a)", "", "ALTER TABLE @ ALTER a ADD GENERATED ALWAYS AS IDENTITY"),
    /** The target has a column of its own, whose value must stay with its row. */
    OWN_COLUMN("PRIMARY KEY (a)", "", "ALTER TABLE @ ADD mine text"),
    /** No index on the target would notice two rows that meet on one key. */
    UNENFORCED_KEY("PRIMARY KEY (a)", "", "ALTER TABLE @ DROP CONSTRAINT unenforced_key_pkey; CREATE INDEX ON @ (a)"),
    PARTITIONED("PRIMARY KEY (a)"),
    /** Partitioned on the source alone. */
    MERGED("PRIMARY KEY (a)"),
    /** Partitioned on the target alone. */
    SPLIT("PRIMARY KEY (a)"),
    SPLIT_KEYLESS("");

    private final String constraints;
    private final String onSource;
    private final String onTarget;

    Shape(String constraints) {
        this(constraints, "");
    }

    Shape(String constraints, String onBoth) {
        this(constraints, onBoth, onBoth);
    }

    Shape(String constraints, String onSource, String onTarget) {
        this.constraints = constraints;
        this.onSource = onSource;
        this.onTarget = onTarget;
    }

    String table() {
        return name().toLowerCase(Locale.ROOT);
    }

    String sourceDefinition() {
        return definition(this == PARTITIONED || this == MERGED, onSource);
    }

    String targetDefinition() {
        return definition(this == PARTITIONED || this == SPLIT || this == SPLIT_KEYLESS, onTarget);
    }

    private String definition(boolean partitioned, String then) {
        String sql = "CREATE TABLE @ (u int, a int NOT NULL, big text, b text NOT NULL, v text"
                + (constraints.isEmpty() ? ")" : ", " + constraints + ")");
        if (partitioned) {
            sql += " PARTITION BY RANGE (a); CREATE TABLE @_low PARTITION OF @ FOR VALUES FROM (MINVALUE) TO (6);"
                    + " CREATE TABLE @_high PARTITION OF @ DEFAULT";
        }
        // Stored out of line, so that an update which leaves it alone does not log it.
        return (sql + "; ALTER TABLE @ ALTER big SET STORAGE EXTERNAL; " + then).replace("@", table());
    }
}
