package io.trailgate.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.trailgate.core.Folders;
import io.trailgate.embedded.EmbeddedPostgres;
import io.trailgate.testkit.Servers;
import io.trailgate.testkit.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** What the tests of the command line share: a source with the {@link Bank}, an empty target and a home. */
abstract class EndToEnd {
    static final String OUR_SLOTS = "FROM pg_replication_slots WHERE database = current_database()";

    private final Deque<AutoCloseable> cleanUps = new ArrayDeque<>();

    @TempDir
    Path folder;

    Path home;
    TestDatabase source;
    TestDatabase target;
    String sourceUrl;
    String targetUrl;

    @BeforeEach
    void createDatabases() {
        home = folder.resolve("home");
        sourceOn(Servers.source());
        targetOn(Servers.target());
        TestDatabase shared = source;
        later(() -> await().ignoreExceptions()
                .pollDelay(Duration.ZERO)
                .until(() -> shared.rows("SELECT pg_drop_replication_slot(slot_name) " + OUR_SLOTS)
                        .isEmpty()));
    }

    @AfterEach
    void cleanUp() throws Exception {
        for (AutoCloseable each : cleanUps) {
            each.close();
        }
    }

    /** Closes it when the test ends. */
    <T extends AutoCloseable> T later(T resource) {
        cleanUps.push(resource);
        return resource;
    }

    void sourceOn(EmbeddedPostgres server) {
        source = TestDatabase.create(server, Bank.SCHEMA);
        sourceUrl = source.url();
    }

    void targetOn(EmbeddedPostgres server) {
        target = TestDatabase.create(server);
        targetUrl = target.url();
    }

    EmbeddedPostgres ownServer(String... settings) {
        return later(Servers.start(settings));
    }

    Outcome run(String... arguments) {
        return later(Running.here(Map.of(), arguments)).end();
    }

    String[] replicate(String... options) {
        return join(options, "replicate", sourceUrl, targetUrl, "--home", home.toString());
    }

    Outcome catchUp(String... options) {
        return run(replicate(join(options, "--until-caught-up")));
    }

    Running follow(String... options) {
        return later(Running.here(Map.of(), replicate(options)));
    }

    Running followInChild(String... options) throws IOException {
        return later(Running.child(Main.class, Map.of(), replicate(options)));
    }

    Outcome status(String... options) {
        return run(join(options, "status", "--home", home.toString()));
    }

    Outcome verify(String... options) {
        return run(join(options, "verify", sourceUrl, targetUrl));
    }

    Outcome remove(String... options) {
        return run(join(options, "remove", "--yes", "--home", home.toString()));
    }

    private static String[] join(String[] last, String... first) {
        return Stream.concat(Stream.of(first), Stream.of(last)).toArray(String[]::new);
    }

    /** Waits until a new transfer has arrived, which shows that the load is over and the stream flows. */
    Running flowing(Running running) {
        running.until(() -> assertThat(target.rows("SELECT FROM pg_constraint WHERE contype = 'f'"))
                .hasSize(1));
        source.execute(Bank.TRANSFER);
        String entries = "SELECT count(*) FROM app.ledger";
        long expected = Long.parseLong(source.value(entries));
        return running.until(
                () -> assertThat(Long.parseLong(target.value(entries))).isGreaterThanOrEqualTo(expected));
    }

    /** A transaction of the application that has run the statement, and stays open. */
    Connection openTransaction(String sql) throws SQLException {
        Connection connection = later(source.connect());
        connection.setAutoCommit(false);
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
        return connection;
    }

    String slot() {
        return source.value("SELECT slot_name " + OUR_SLOTS + " AND NOT temporary");
    }

    void awaitSlotReleased() {
        await().pollDelay(Duration.ZERO)
                .until(() -> source.rows("SELECT " + OUR_SLOTS + " AND active").isEmpty());
    }

    void assertCopied() {
        assertThat(target.digest("app")).isNotEmpty().isEqualTo(source.digest("app"));
    }

    /** The remedy for every gap. */
    void assertStartingOverWorks() {
        remove().done();
        catchUp("--overwrite").done();
        assertCopied();
    }

    void assertNothingOfOursIsLeft() {
        assertThat(source.rows("SELECT slot_name " + OUR_SLOTS)).isEmpty();
        assertThat(source.rows("SELECT pubname FROM pg_publication")).isEmpty();
        assertThat(source.rows("SELECT evtname FROM pg_event_trigger")).isEmpty();
        assertThat(source.rows("SELECT nspname FROM pg_namespace WHERE nspname ~ '^trailgate_'"))
                .isEmpty();
        assertThat(source.value("SELECT relreplident FROM pg_class WHERE relname = 'ledger'"))
                .isEqualTo("d");
        assertThat(target.value("SELECT to_regnamespace('trailgate')")).isEqualTo("null");
        assertThat(Folders.list(home)).isEmpty();
    }

    /** Copies a home, or the files of a stopped server, with their owners and modes. */
    static void copy(Path from, Path to) throws IOException {
        Folders.delete(to);
        try (Stream<Path> all = Files.walk(from)) {
            for (Path path : all.toList()) {
                Files.copy(path, to.resolve(from.relativize(path)), StandardCopyOption.COPY_ATTRIBUTES);
            }
        }
    }
}
