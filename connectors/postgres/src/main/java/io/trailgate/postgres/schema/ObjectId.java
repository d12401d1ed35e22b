package io.trailgate.postgres.schema;

import java.sql.ResultSet;
import java.sql.SQLException;

/** An object's address, as in pg_depend: the OID of its catalog, and its own. */
record ObjectId(long catalog, long oid) {
    private static final long PG_CLASS = 1259;

    static ObjectId ofRelation(long oid) {
        return new ObjectId(PG_CLASS, oid);
    }

    /** Reads the columns classid and objid, with a prefix. */
    static ObjectId read(ResultSet row, String prefix) throws SQLException {
        return new ObjectId(row.getLong(prefix + "classid"), row.getLong(prefix + "objid"));
    }

    boolean isRelation() {
        return catalog == PG_CLASS;
    }
}
