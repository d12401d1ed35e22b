package io.trailgate.postgres.apply;

import io.trailgate.core.Ints;
import io.trailgate.core.Operation;
import io.trailgate.core.PortableType;
import io.trailgate.core.Row;
import io.trailgate.core.TableDefinition;
import io.trailgate.core.connector.Route;
import io.trailgate.core.connector.RowSet;
import io.trailgate.core.connector.RowsRejected;
import io.trailgate.core.connector.TableWriter;
import io.trailgate.postgres.session.Session;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PGobject;

/** Applies one route's rows: inserts by COPY, other sets through arrays, and single changes by plain parameters. */
final class PostgresTableWriter implements TableWriter {
    /** Below this, COPY's extra round trip costs more than it saves. */
    private static final int FEWEST_COPIED_ROWS = 32;

    /** COPY streams a row this large, where a parameter would be a second copy of it. */
    private static final int LARGE_ROW = 1 << 20;

    private static final int MOST_STATEMENTS = 64;

    /** Types whose equality holds wherever the text is the same, most telling first. */
    private static final List<PortableType> SIEVES = List.of(
            PortableType.UUID,
            PortableType.INSTANT,
            PortableType.TIMESTAMP,
            PortableType.INTEGER,
            PortableType.TEXT,
            PortableType.DECIMAL,
            PortableType.DATE);

    private final Session session;
    private final Fit fit;
    private final Parameters parameters;
    private final Traits traits;
    private final TableDefinition source;
    private final TableDefinition loadForm;
    private final List<Integer> sieves;
    private final Map<Dml.Shape, Dml> statements = new HashMap<>();
    private final Parameters.@Nullable Wire[] wires;
    private long inserted;

    PostgresTableWriter(Session session, Fit fit, Parameters parameters) {
        this.session = session;
        this.fit = fit;
        this.parameters = parameters;
        traits = fit.traits();
        source = fit.route().source();
        loadForm = fit.sameTypes() ? source : source.asText();
        wires = new Parameters.Wire[source.columns().size()];
        sieves = IntStream.range(0, source.keyless() ? wires.length : 0)
                .filter(i -> SIEVES.contains(fit.source(i).type()))
                .boxed()
                .sorted(Comparator.comparing((Integer i) -> !fit.searchable(i))
                        .thenComparingInt(i -> SIEVES.indexOf(fit.source(i).type())))
                .toList();
    }

    @Override
    public Route route() {
        return fit.route();
    }

    @Override
    public Traits traits() {
        return traits;
    }

    @Override
    public TableDefinition loadForm() {
        return loadForm;
    }

    @Override
    public Load load() {
        return new CopyLoad(session, fit.table().name(), loadForm);
    }

    @Override
    public void applyAsSet(RowSet rows) {
        // The set statement for a keyless table finds copies, but cannot tell which new values belong to which.
        if (rows.size() == 1 || suitsCopy(rows) || (source.keyless() && rows.operation() == Operation.UPDATE)) {
            applyInOrder(rows);
            return;
        }
        Dml dml = statement(rows, true);
        // Arrays do not nest, so values that are arrays in binary go one row at a time.
        if (dml.slots().stream().anyMatch(slot -> wire(slot.column()).name().startsWith("_"))) {
            applyInOrder(rows);
            return;
        }
        byte[] data = rows.buffer().array();
        FieldColumns keys = new FieldColumns(data, rows.keys());
        FieldColumns values = new FieldColumns(data, rows.rows());
        try (PreparedStatement statement = prepare(dml)) {
            int index = 0;
            for (Dml.Slot slot : dml.slots()) {
                int[] fields = (slot.ofKey() ? keys : values).of(slot.column());
                statement.setObject(++index, Parameters.array(wire(slot.column()), data, fields));
            }
            int affected = statement.executeUpdate();
            count(rows);
            if (affected != rows.size()) {
                throw Rejections.ofCount(RowsRejected.UNKNOWN, affected, rows.size());
            }
        } catch (SQLException e) {
            throw Rejections.of(session, e);
        }
    }

    @Override
    public void applyInOrder(RowSet rows) {
        count(rows);
        byte[] data = rows.buffer().array();
        if (suitsCopy(rows)) {
            Load load = load();
            rows.rows().forEach(row -> load.row(data, row, length(data, row)));
            load.finish();
            return;
        }
        Dml dml = statement(rows, false);
        int[] keyFields = new int[wires.length];
        int[] valueFields = new int[wires.length];
        try (PreparedStatement statement = prepare(dml)) {
            for (int i = 0; i < rows.size(); i++) {
                locate(data, rows.keys().get(i), keyFields);
                locate(data, rows.rows().get(i), valueFields);
                int index = 0;
                for (Dml.Slot slot : dml.slots()) {
                    int field = (slot.ofKey() ? keyFields : valueFields)[slot.column()];
                    statement.setObject(++index, Parameters.scalar(wire(slot.column()), data, field));
                }
                statement.addBatch();
            }
            int[] affected = statement.executeBatch();
            for (int i = 0; i < affected.length; i++) {
                if (affected[i] != 1) {
                    throw Rejections.ofCount(i, affected[i], 1);
                }
            }
        } catch (SQLException e) {
            throw Rejections.of(session, e);
        }
    }

    /** COPY keeps the order of rows, but it would pass rules by and needs the target's very types. */
    private boolean suitsCopy(RowSet rows) {
        return rows.operation() == Operation.INSERT
                && !traits.observed()
                && loadForm.binary() == source.binary()
                && (rows.size() >= FEWEST_COPIED_ROWS
                        || length(rows.buffer().array(), rows.rows().get(0)) >= LARGE_ROW);
    }

    @Override
    public List<String> keyText(byte[] data, int row) {
        List<String> texts = new ArrayList<>();
        for (int column : source.identifyingColumns()) {
            int field = Row.field(data, row, column);
            if (Row.length(data, field) < 0 || Parameters.sentAsText(fit.source(column))) {
                texts.add(Row.text(data, field));
            } else {
                PGobject value = session.call(c -> Parameters.scalar(wire(column), data, field));
                texts.add(session.value("SELECT concat(?)", value));
            }
        }
        return texts;
    }

    private void count(RowSet rows) {
        inserted += rows.operation() == Operation.INSERT ? rows.size() : 0;
    }

    /**
     * While a table is tiny all its indexes cost the same, and a plan may settle on one that holds only part of the key.
     * A new text gets a new plan, so the text changes each time the rows inserted have grown fourfold.
     */
    private PreparedStatement prepare(Dml dml) {
        String sql = dml.sql() + " /* size " + (Long.SIZE - Long.numberOfLeadingZeros(inserted)) / 2 + " */";
        return session.call(connection -> connection.prepareStatement(sql));
    }

    private Dml statement(RowSet rows, boolean asSet) {
        if (statements.size() >= MOST_STATEMENTS) {
            statements.clear();
        }
        return statements.computeIfAbsent(
                new Dml.Shape(rows.operation(), rows.columns(), asSet, sieve(rows)), shape -> new Dml(fit, shape));
    }

    private int sieve(RowSet rows) {
        if (rows.operation() != Operation.INSERT) {
            byte[] data = rows.buffer().array();
            for (int column : sieves) {
                if (Arrays.stream(new FieldColumns(data, rows.keys()).of(column))
                        .allMatch(at -> Row.length(data, at) >= 0)) {
                    return column;
                }
            }
        }
        return Dml.NO_COLUMN;
    }

    private Parameters.Wire wire(int column) {
        Parameters.Wire wire = wires[column];
        if (wire == null) {
            wire = parameters.wireOf(fit.source(column));
            wires[column] = wire;
        }
        return wire;
    }

    private int length(byte[] data, int row) {
        return Row.field(data, row, wires.length) - row;
    }

    private static void locate(byte[] data, int row, int[] fields) {
        for (int column = 0, at = row; column < fields.length; column++, at = Row.next(data, at)) {
            fields[column] = at;
        }
    }

    /** Walks many rows side by side, a column at a time. */
    private static final class FieldColumns {
        private final byte[] data;
        private final Ints rows;
        private final int[] fields;
        private int column = Integer.MAX_VALUE;

        FieldColumns(byte[] data, Ints rows) {
            this.data = data;
            this.rows = rows;
            fields = new int[rows.size()];
        }

        /** Where that column lies in each row; valid until the next call. */
        int[] of(int wanted) {
            if (wanted < column) {
                Arrays.setAll(fields, rows::get);
                column = 0;
            }
            for (int i = 0; i < fields.length; i++) {
                fields[i] = Row.field(data, fields[i], wanted - column);
            }
            column = wanted;
            return fields;
        }
    }
}
