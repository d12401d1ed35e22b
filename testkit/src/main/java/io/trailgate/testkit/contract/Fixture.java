package io.trailgate.testkit.contract;

import io.trailgate.core.Column;
import io.trailgate.core.DatabaseUrl;
import io.trailgate.core.TableName;
import io.trailgate.core.connector.Connector;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** All that the contract needs to know of an engine. Everything else it does in standard SQL. */
public interface Fixture {
    /** A database on a real server, with one schema that is empty at first. */
    interface Database {
        DatabaseUrl url();

        /** A connection in which the schema's tables need no qualifier. */
        Connection connect() throws SQLException;

        /** What the catalog calls a table that was created under this unquoted name. */
        TableName table(String name);

        /** Every object and setting that a connector might create or change here, in a stable order. */
        List<String> footprint();

        /** Makes the server give up the log that it keeps for a capture, as an operator might. */
        void loseLog(String capture);
    }

    Connector connector();

    Database newSource();

    Database newTarget();

    /** The SQL type for text of any length. */
    String largeTextType();

    /** Spells an integer or text value that is in the engine's binary encoding. */
    String decode(Column column, byte[] value);
}
