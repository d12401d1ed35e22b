package io.trailgate.mapping;

import static org.assertj.core.api.Assertions.assertThat;

import io.trailgate.core.TableDefinition;
import io.trailgate.core.TableName;
import io.trailgate.core.connector.Route;
import io.trailgate.core.settings.NamePattern;
import io.trailgate.core.settings.TableMap;
import io.trailgate.core.settings.TablePattern;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MappingTest {
    private static final TableDefinition ORDERS = table("app.Orders");
    private static final TableDefinition PARTITION = table("parts.y1_m1", "app.y1", "app.events");

    @Test
    void aWildcardTargetKeepsTheSpellingAndAnUnquotedOneIsLowerCase() {
        assertThat(targets(mapping(map("APP.*", "Copy.*")), ORDERS)).containsExactly("copy.\"Orders\"");
        TablePattern quoted = new TablePattern(NamePattern.ANY, NamePattern.exact("Kept"));
        assertThat(targets(mapping(new TableMap(TablePattern.ALL, quoted, TableMap.Truncates.APPLY)), ORDERS))
                .containsExactly("app.\"Kept\"");
    }

    @Test
    void theCatchAllYieldsToARename() {
        Mapping mirror = Mapping.mirror(List.of(map("app.*", "copy.*")));
        List<Route> routes = mirror.routes(List.of(ORDERS, table("log.lines")), Set.of());
        assertThat(routes).map(route -> route.target().toString()).containsExactly("copy.\"Orders\"", "log.lines");
        assertThat(Mapping.schemaRenames(routes)).isEqualTo(Map.of("app", "copy"));
    }

    @Test
    void aTableGoesToEachOfItsTargetsOnceByTheFirstStatement() {
        TableMap first = map("app.*", "a.t");
        TableMap second = map("app.*", "b.t");
        assertThat(mapping(first, map("app.orders", "a.t"), second).map(List.of(ORDERS), Set.of()))
                .map(Mapping.Mapped::map)
                .containsExactly(first, second);
    }

    @Test
    void excludedAndUnnamedTablesGoNowhere() {
        Mapping mapping = new Mapping(List.of(map("app.*", "*.*")), List.of(pattern("app.events")));
        assertThat(mapping.routes(List.of(PARTITION, table("log.lines"), ORDERS), Set.of()))
                .map(Route::source)
                .containsExactly(ORDERS);
    }

    @Test
    void aPartitionGoesToTheNearestTableThatTheTargetHas() {
        Mapping mirror = Mapping.mirror(List.of());
        assertThat(targets(mirror, PARTITION, "parts.y1_m1", "app.events")).containsExactly("parts.y1_m1");
        assertThat(targets(mirror, PARTITION, "app.y1", "app.events")).containsExactly("app.y1");
        assertThat(targets(mirror, PARTITION, "app.events")).containsExactly("app.events");
        assertThat(targets(mirror, PARTITION)).containsExactly("parts.y1_m1");
    }

    @Test
    void aPartitionInAnotherSchemaIsNotMovedByItsParentsRename() {
        Mapping mirror = Mapping.mirror(List.of(map("app.*", "copy.*")));
        assertThat(targets(mirror, PARTITION)).containsExactly("parts.y1_m1");
        assertThat(targets(mirror, PARTITION, "copy.events")).containsExactly("copy.events");
        assertThat(Mapping.schemaRenames(mirror.routes(List.of(PARTITION), Set.of(name("copy.events")))))
                .isEmpty();
        assertThat(targets(mapping(map("app.events", "flat.all")), PARTITION)).containsExactly("flat.all");
    }

    @Test
    void aPatternThatSelectsNothingIsNamed() {
        assertThat(Unmatched.patterns(
                        List.of(pattern("app.events"), pattern("app.ordres")), List.of(ORDERS, PARTITION)))
                .singleElement()
                .asString()
                .startsWith("NO_SUCH_TABLE: app.ordres ");
    }

    private static List<String> targets(Mapping mapping, TableDefinition table, String... existing) {
        return mapping
                .routes(
                        List.of(table),
                        Stream.of(existing).map(MappingTest::name).collect(Collectors.toSet()))
                .stream()
                .map(route -> route.target().toString())
                .toList();
    }

    private static Mapping mapping(TableMap... maps) {
        return new Mapping(List.of(maps), List.of());
    }

    private static TableMap map(String source, String target) {
        return new TableMap(pattern(source), pattern(target), TableMap.Truncates.APPLY);
    }

    private static TablePattern pattern(String text) {
        return new TablePattern(
                new NamePattern(name(text).schema(), false),
                new NamePattern(name(text).name(), false));
    }

    private static TableName name(String text) {
        String[] parts = text.split("\\.", 2);
        return new TableName(parts[0], parts[1]);
    }

    private static TableDefinition table(String name, String... ancestors) {
        return new TableDefinition(
                1,
                "shop",
                name(name),
                Stream.of(ancestors).map(MappingTest::name).toList(),
                List.of(),
                Map.of());
    }
}
