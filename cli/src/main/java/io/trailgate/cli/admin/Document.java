package io.trailgate.cli.admin;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** JSON, read and written with the streaming parser alone, which loads fast. Values lie under paths that leave out arrays. */
record Document(Map<String, List<String>> values) {
    private static final JsonFactory JSON = new JsonFactory();

    /** Writes the fields of an object. */
    interface Fields {
        void write(JsonGenerator json) throws IOException;
    }

    static byte[] write(Fields fields) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JsonGenerator json = JSON.createGenerator(bytes)) {
            json.writeStartObject();
            fields.write(json);
            json.writeEndObject();
        }
        return bytes.toByteArray();
    }

    /** What is no JSON, such as a proxy's page, has no values. */
    static Document read(byte[] text) throws IOException {
        Map<String, List<String>> values = new HashMap<>();
        try (JsonParser json = JSON.createParser(text)) {
            for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
                if (token.isScalarValue() && token != JsonToken.VALUE_NULL) {
                    String path =
                            json.getParsingContext().pathAsPointer().toString().replaceAll("/\\d+", "");
                    values.computeIfAbsent(path, unused -> new ArrayList<>()).add(json.getText());
                }
            }
        } catch (JsonProcessingException e) {
            values.clear();
        }
        return new Document(values);
    }

    List<String> all(String path) {
        return values.getOrDefault(path, List.of());
    }

    Optional<String> one(String path) {
        return all(path).stream().findFirst();
    }
}
