package io.trailgate.deployment.home;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One setting or fact of a {@link Group}, and how it is spelled in the group's file. The empty text is its default. */
public record Field<T>(String key, Function<String, T> parse, Function<T, String> spell) {
    static Field<String> text(String key) {
        return new Field<>(key, text -> text, text -> text);
    }

    static Field<Boolean> flag(String key) {
        return new Field<>(key, Boolean::valueOf, on -> on ? "true" : "");
    }

    static <T> Field<Optional<T>> optional(String key, Function<String, T> parse, Function<T, String> spell) {
        return new Field<>(
                key,
                text -> text.isEmpty() ? Optional.empty() : Optional.of(parse.apply(text)),
                value -> value.map(spell).orElse(""));
    }

    /** Items are spelled by {@code toString}, with no zero character. */
    static <T> Field<List<T>> list(String key, Function<String, T> parse) {
        return new Field<>(
                key,
                text -> text.isEmpty()
                        ? List.of()
                        : Stream.of(text.split("\0", -1)).map(parse).toList(),
                items -> items.stream().map(Object::toString).collect(Collectors.joining("\0")));
    }
}
