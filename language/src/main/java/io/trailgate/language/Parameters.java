package io.trailgate.language;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.trailgate.language.Parameter.Arguments;
import io.trailgate.language.Parameter.Place;
import io.trailgate.language.Parameter.Status;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The one table of parameters, {@code parameters.txt}, behind parsing, suggestions, {@code INFO PARAM} and the manual. */
public final class Parameters {
    private static final Map<String, Parameter> BY_NAME = read();

    private Parameters() {}

    public static List<Parameter> all() {
        return List.copyOf(BY_NAME.values());
    }

    /** By its name in any case. An option such as {@code DBOPTIONS SETTAG} is also found by its last word. */
    public static Optional<Parameter> find(String name) {
        String wanted = name.strip().toUpperCase(Locale.ROOT).replaceAll("[\\s,.]+", " ");
        return Optional.ofNullable(BY_NAME.get(wanted))
                .or(() -> BY_NAME.values().stream()
                        .filter(parameter -> parameter.name().endsWith(" " + wanted))
                        .findFirst());
    }

    static Optional<Parameter> exactly(String name) {
        return Optional.ofNullable(BY_NAME.get(name.toUpperCase(Locale.ROOT)));
    }

    private static Map<String, Parameter> read() {
        Map<String, Parameter> table = new LinkedHashMap<>();
        Status status = Status.HONOURED;
        String remark = "";
        for (String line : text().lines().filter(row -> !row.startsWith("#")).toList()) {
            String[] cells = line.split("\\|", -1);
            if (line.startsWith("=")) {
                status = Status.valueOf(cells[0].substring(1).strip());
                remark = cells[1].strip();
                continue;
            }
            Set<Place> places = EnumSet.allOf(Place.class);
            places.removeIf(place -> cells[1].indexOf(place.letter()) < 0);
            Arguments arguments = cells[2].isBlank() ? Arguments.NONE : Arguments.valueOf(cells[2].strip());
            for (String cell : cells[0].split(",", -1)) {
                String name = cell.strip();
                table.put(
                        name,
                        new Parameter(
                                name,
                                status,
                                Collections.unmodifiableSet(places),
                                arguments,
                                cells[3].strip(),
                                remark));
            }
        }
        return table;
    }

    private static String text() {
        try (InputStream in = requireNonNull(Parameters.class.getResourceAsStream("parameters.txt"))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
