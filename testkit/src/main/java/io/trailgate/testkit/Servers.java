package io.trailgate.testkit;

import io.trailgate.core.Folders;
import io.trailgate.embedded.EmbeddedPostgres;
import io.trailgate.embedded.PostgresPrograms;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Real PostgreSQL servers for tests, all stopped when the JVM ends.
 *
 * <p>The system property {@code postgres} picks another version than the bundled one: a folder of PostgreSQL programs,
 * or a jar of embedded binaries.
 */
public final class Servers {
    private static final Deque<Runnable> CLEAN_UPS = new ArrayDeque<>();
    private static @Nullable PostgresPrograms programs;
    private static @Nullable EmbeddedPostgres source;
    private static @Nullable EmbeddedPostgres target;

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> CLEAN_UPS.forEach(Runnable::run)));
    }

    private Servers() {}

    /** A server that the tests of one JVM share. Its small decoding memory makes modest transactions stream. */
    public static synchronized EmbeddedPostgres source() {
        if (source == null) {
            source = start("logical_decoding_work_mem=64kB", "max_prepared_transactions=10");
        }
        return source;
    }

    public static synchronized EmbeddedPostgres target() {
        if (target == null) {
            target = start();
        }
        return target;
    }

    /** A server of the caller's own, to crash or configure. */
    public static synchronized EmbeddedPostgres start(String... settings) {
        Stream<String> defaults = Stream.of("max_replication_slots=100", "max_wal_senders=30", "fsync=off");
        EmbeddedPostgres server = new EmbeddedPostgres(
                programs(), Stream.concat(defaults, Stream.of(settings)).toArray(String[]::new));
        CLEAN_UPS.push(server::close);
        return server;
    }

    public static synchronized PostgresPrograms programs() {
        if (programs == null) {
            String chosen = System.getProperty("postgres", "");
            if (!chosen.isEmpty() && !chosen.endsWith(".jar")) {
                programs = new PostgresPrograms(Path.of(chosen));
            } else {
                Path folder = PostgresPrograms.scratchFolder("trailgate-programs-");
                CLEAN_UPS.push(() -> Folders.delete(folder));
                programs = chosen.isEmpty() ? PostgresPrograms.unpackBundled(folder) : unpackJar(chosen, folder);
            }
        }
        return programs;
    }

    private static PostgresPrograms unpackJar(String path, Path into) {
        try (JarFile jar = new JarFile(path)) {
            JarEntry archive = jar.stream()
                    .filter(entry -> entry.getName().endsWith(".txz"))
                    .findFirst()
                    .orElseThrow();
            return PostgresPrograms.unpack(jar.getInputStream(archive), into);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
