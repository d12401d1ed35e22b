package io.trailgate.cli;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the arrows between modules, which all point downward. */
class ArchitectureTest {
    /** What each module may know. Nothing names a connector: they are found by {@code ServiceLoader}. */
    private static final Map<String, List<String>> KNOWS = Map.ofEntries(
            Map.entry("core", List.of()),
            Map.entry("trail", List.of("core")),
            Map.entry("language", List.of("core")),
            Map.entry("mapping", List.of("core")),
            Map.entry("embedded", List.of("core")),
            Map.entry("postgres", List.of("core")),
            Map.entry("transport", List.of("core", "trail")),
            Map.entry("engine", List.of("core", "trail", "mapping")),
            Map.entry("deployment", List.of("core", "trail", "mapping", "engine", "language", "transport")),
            Map.entry("admin", List.of("core", "trail", "mapping", "engine", "language", "deployment")),
            Map.entry(
                    "server",
                    List.of("core", "trail", "mapping", "engine", "language", "transport", "deployment", "admin")),
            Map.entry(
                    "cli",
                    List.of(
                            "core",
                            "trail",
                            "mapping",
                            "engine",
                            "language",
                            "deployment",
                            "admin",
                            "server",
                            "embedded")));

    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .withImportOption(location -> !location.contains("/io/trailgate/testkit/"))
            .importPackages("io.trailgate");

    static Stream<String> modules() {
        return KNOWS.keySet().stream().sorted();
    }

    @ParameterizedTest
    @MethodSource("modules")
    void aModuleKnowsOnlyThoseBelowIt(String module) {
        String[] known = packages(Stream.concat(Stream.of(module), KNOWS.get(module).stream()));
        noClasses()
                .that()
                .resideInAnyPackage(packages(Stream.of(module)))
                .should()
                .dependOnClassesThat(resideInAPackage("io.trailgate..").and(not(resideInAnyPackage(known))))
                .check(PRODUCT);
    }

    @Test
    void everyModuleHasItsArrowsStated() {
        classes().should().resideInAnyPackage(packages(modules())).check(PRODUCT);
    }

    /** The demo's workload, in cli, is an application like any other. */
    @Test
    void onlyConnectorsAndTheDemoSpeakSql() {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages(Stream.of("postgres", "cli")))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.sql..", "javax.sql..")
                .check(PRODUCT);
        noClasses()
                .that()
                .resideOutsideOfPackage("io.trailgate.postgres..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.postgresql..")
                .check(PRODUCT);
    }

    @Test
    void onlyTheServerKnowsItsLibraries() {
        noClasses()
                .that()
                .resideOutsideOfPackage("io.trailgate.server..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.javalin..", "org.eclipse.jetty..", "com.fasterxml.jackson.databind..")
                .check(PRODUCT);
    }

    private static String[] packages(Stream<String> modules) {
        return modules.map(module -> "io.trailgate." + module + "..").toArray(String[]::new);
    }
}
