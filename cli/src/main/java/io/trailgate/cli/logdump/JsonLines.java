package io.trailgate.cli.logdump;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.Writer;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Writes one JSON object per line. Values are strings, so that no reader rounds them. */
final class JsonLines {
    private final JsonGenerator json;

    JsonLines(Writer out) throws IOException {
        json = new JsonFactory().createGenerator(out).setRootValueSeparator(null);
    }

    void record(Cursor record) throws IOException {
        json.writeStartObject();
        json.writeStringField("operation", nameOf(record.kind()));
        if (record.kind() != Kind.ABANDON) {
            json.writeStringField("table", record.tableName());
        }
        json.writeStringField("csn", record.csn().toString());
        json.writeNumberField("xid", record.scan().commit().xid());
        json.writeStringField("time", record.time().toString());
        json.writeNumberField("sequence", record.scan().header().sequence());
        json.writeNumberField("rba", record.scan().blockStart());
        image("before", record.before());
        image("after", record.after());
        endLine();
    }

    private void image(String name, List<Cursor.Field> fields) throws IOException {
        if (fields.isEmpty()) {
            return;
        }
        json.writeObjectFieldStart(name);
        for (Cursor.Field field : fields) {
            if (!field.unchanged()) {
                json.writeStringField(field.column().name(), field.text());
            }
        }
        json.writeEndObject();
    }

    void tally(Tally tally) throws IOException {
        json.writeStartObject();
        json.writeNumberField("records", tally.records());
        for (Kind kind : Kind.values()) {
            json.writeNumberField(nameOf(kind), tally.total().of(kind));
        }
        json.writeObjectFieldStart("tables");
        for (Map.Entry<String, Tally.Counts> table : tally.tables().entrySet()) {
            json.writeObjectFieldStart(table.getKey());
            for (Kind kind : EnumSet.complementOf(EnumSet.of(Kind.ABANDON))) {
                json.writeNumberField(nameOf(kind), table.getValue().of(kind));
            }
            json.writeEndObject();
        }
        json.writeEndObject();
        endLine();
    }

    private static String nameOf(Kind kind) {
        return kind.name().toLowerCase(Locale.ROOT);
    }

    private void endLine() throws IOException {
        json.writeEndObject();
        json.writeRaw('\n');
    }

    void flush() throws IOException {
        json.flush();
    }
}
