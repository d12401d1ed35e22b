package io.trailgate.server.http;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Describes a route table in OpenAPI 3.0. */
public final class OpenApi {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{(\\w+)}");

    private OpenApi() {}

    public static Object describe(RouteTable table) {
        Map<String, Map<String, Object>> paths = new TreeMap<>();
        for (Route route : table.all()) {
            paths.computeIfAbsent("/" + route.path(), path -> new TreeMap<>())
                    .put(route.method().name().toLowerCase(Locale.ROOT), operation(route));
        }
        return Json.of(
                "openapi",
                "3.0.3",
                "info",
                Json.of("title", "Trailgate", "version", "v2"),
                "servers",
                List.of(Json.of("url", RouteTable.PREFIXES.get(0))),
                "paths",
                paths,
                "components",
                Json.of("securitySchemes", Json.of("basic", Json.of("type", "http", "scheme", "basic"))));
    }

    private static Object operation(Route route) {
        return Json.of(
                "summary",
                route.summary(),
                "x-role",
                Optional.ofNullable(route.role()).map(Route::spell),
                "security",
                route.role() == null ? List.of() : List.of(Json.of("basic", List.of())),
                "parameters",
                PLACEHOLDER
                        .matcher(route.path())
                        .results()
                        .map(part -> Json.of(
                                "name",
                                part.group(1),
                                "in",
                                "path",
                                "required",
                                true,
                                "schema",
                                Json.of("type", "string")))
                        .toList(),
                "requestBody",
                Optional.of(route.fields()).filter(fields -> !fields.isEmpty()).map(OpenApi::body),
                "responses",
                Json.of("default", Json.of("description", "The envelope, with links, messages and response.")));
    }

    private static Object body(String fields) {
        Map<String, Object> properties = new TreeMap<>();
        Stream.of(fields.split(" ", -1)).forEach(field -> properties.put(field, Map.of()));
        return Json.of(
                "content",
                Json.of("application/json", Json.of("schema", Json.of("type", "object", "properties", properties))));
    }
}
