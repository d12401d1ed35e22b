package io.trailgate.server.http;

import com.fasterxml.jackson.databind.JsonNode;
import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import io.trailgate.core.settings.Alias;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A request's JSON, or a part of it, which may be absent. Numbers and flags may come as strings. No refusal repeats a
 * value, since it may be a secret.
 */
public final class Body {
    private final String place;
    private final JsonNode node;

    Body(String place, JsonNode node) {
        this.place = place;
        this.node = node;
    }

    public Body get(String field) {
        return new Body(place.isEmpty() ? field : place + "." + field, node.path(field));
    }

    public boolean isGiven() {
        return !node.isMissingNode() && !node.isNull();
    }

    public boolean isObject() {
        return node.isObject();
    }

    /** Empty if it is absent. */
    public <T> Optional<T> map(Function<Body, T> reader) {
        return isGiven() ? Optional.of(reader.apply(this)) : Optional.empty();
    }

    /** Requires an object, if anything, with no other fields than these, which spaces separate. */
    public Body only(String fields) {
        if (isGiven() && !node.isObject()) {
            throw wrong("an object");
        }
        List<String> known = List.of(fields.split(" ", -1));
        fields().forEach(field -> {
            if (!known.contains(field)) {
                throw new Problem(
                                "BAD_BODY",
                                "The field " + get(field).place + " is unknown here.",
                                fields.isEmpty() ? "Leave it out." : "The fields are " + String.join(", ", known) + ".")
                        .stop();
            }
        });
        return this;
    }

    /** The names in an object, apart from {@code $schema}. */
    public List<String> fields() {
        return node.properties().stream()
                .map(Map.Entry::getKey)
                .filter(field -> !field.equals("$schema"))
                .toList();
    }

    public String text() {
        if (!isGiven() || node.isContainerNode()) {
            throw wrong("a string");
        }
        return node.asText();
    }

    public String text(String otherwise) {
        return isGiven() ? text() : otherwise;
    }

    /** One of the words, in whatever case it was written. */
    public String word(String... words) {
        return Stream.of(words)
                .filter(word -> word.equalsIgnoreCase(node.asText().strip()))
                .findFirst()
                .orElseThrow(() -> wrong(String.join(" or ", words)));
    }

    /** As {@link #word}, and the first of them if it is absent. */
    public String choice(String... words) {
        return isGiven() ? word(words) : words[0];
    }

    public boolean flag(boolean otherwise) {
        return isGiven() ? word("true", "false").equals("true") : otherwise;
    }

    public long number(long least, long most) {
        String text = node.asText().strip();
        if (!text.matches("\\d{1,18}") || Long.parseLong(text) < least || Long.parseLong(text) > most) {
            throw wrong("a whole number from " + least + " to " + most);
        }
        return Long.parseLong(text);
    }

    /** Not negative. */
    public int count(int otherwise) {
        return isGiven() ? (int) number(0, Integer.MAX_VALUE) : otherwise;
    }

    public Duration seconds(Duration otherwise) {
        return isGiven() ? Duration.ofSeconds(count(0)) : otherwise;
    }

    /** None if it is absent. */
    public List<Body> items() {
        if (isGiven() && !node.isArray()) {
            throw wrong("an array");
        }
        return IntStream.range(0, node.size())
                .mapToObj(i -> new Body(place + "[" + i + "]", node.get(i)))
                .toList();
    }

    /** The text of an array of lines. */
    public String lines() {
        if (!node.isArray()) {
            throw wrong("an array of lines");
        }
        return items().stream().map(line -> line.text() + "\n").collect(Collectors.joining());
    }

    public Alias alias() {
        only("domain alias");
        return new Alias(get("domain").text(Alias.DEFAULT_DOMAIN), get("alias").text());
    }

    /** For a field of GoldenGate's that Trailgate cannot honour. */
    public void refuseIf(boolean asked, String remedy) {
        if (asked) {
            throw new Problem("NOT_SUPPORTED", "Trailgate cannot honour " + place + " as it is given.", remedy).stop();
        }
    }

    public void refuse(String remedy) {
        refuseIf(isGiven(), remedy);
    }

    public ProblemException wrong(String expected) {
        String subject = place.isEmpty() ? "The body" : "The field " + place;
        return new Problem(
                        "BAD_BODY",
                        subject + (isGiven() ? " has a wrong value." : " is missing."),
                        "Give " + expected + ".")
                .stop();
    }
}
