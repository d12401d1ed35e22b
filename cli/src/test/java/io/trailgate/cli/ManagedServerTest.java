package io.trailgate.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.trailgate.core.Folders;
import io.trailgate.embedded.EmbeddedPostgres;
import io.trailgate.embedded.PostgresPrograms;
import io.trailgate.testkit.Servers;
import io.trailgate.testkit.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** As on a managed service: no superuser, TLS only, and SCRAM or a client certificate. */
class ManagedServerTest extends EndToEnd {
    private static final String PASSWORD = "s3cr3t-Zx9";

    @TempDir
    static Path keys;

    private static Certificate ofServer;
    private static Certificate ofClient;
    private static EmbeddedPostgres sourceServer;
    private static EmbeddedPostgres targetServer;

    @BeforeAll
    static void startServers() throws Exception {
        ofServer = Certificate.create(keys, "server");
        ofClient = Certificate.create(keys, "certified");
        sourceServer = managedServer();
        targetServer = managedServer();
    }

    private static EmbeddedPostgres managedServer() throws IOException {
        EmbeddedPostgres server = Servers.start();
        server.stop();
        for (Path file : List.of(ofServer.file(), ofServer.key(), ofClient.file())) {
            PostgresPrograms.handOver(
                    Files.copy(file, server.data().resolve(file.getFileName()), StandardCopyOption.COPY_ATTRIBUTES));
        }
        Files.writeString(server.data().resolve("pg_hba.conf"), """
                host all postgres 127.0.0.1/32 trust
                hostssl all certified 127.0.0.1/32 cert
                hostssl all all 127.0.0.1/32 scram-sha-256
                """);
        server.configure("ssl=on", "ssl_ca_file='certified.crt'");
        server.start();
        new TestDatabase(server, "postgres").execute("CREATE ROLE app_owner");
        return server;
    }

    @AfterAll
    static void stopServers() {
        sourceServer.close();
        targetServer.close();
    }

    @BeforeEach
    void useThem() {
        sourceOn(sourceServer);
        targetOn(targetServer);
        source.execute("ALTER SCHEMA app OWNER TO app_owner");
        source.digest("app")
                .keySet()
                .forEach(table -> source.execute("ALTER TABLE app." + table + " OWNER TO app_owner"));
    }

    /** Creates the role on both sides with the manual's statements, and nothing more. */
    private void grantAsTheManualSays(String role) throws IOException {
        List<String> blocks = Manual.sqlUnder("Grants").stream()
                .map(sql -> sql.replace("replicator", role).replace("'...'", "'" + PASSWORD + "'"))
                .toList();
        source.execute(blocks.get(0).replace("shop", source.name()));
        String ofTarget = blocks.get(1).replace("shop", target.name());
        target.execute(target.majorVersion() >= 15 ? ofTarget : ofTarget.replaceAll("GRANT SET .*", blocks.get(2)));
    }

    private void logIn(String login, String options) {
        sourceUrl = source.url().replace("postgres@", login + "@") + options;
        targetUrl = target.url().replace("postgres@", login + "@") + options;
    }

    private static String verifying(Certificate root) {
        return "?sslmode=verify-full&sslrootcert=" + root.file();
    }

    @Test
    void minimalGrantsServeEveryCommandAndNoPasswordShows() throws IOException {
        grantAsTheManualSays("minimal");
        logIn("minimal:" + PASSWORD, verifying(ofServer));
        StringBuilder shown = new StringBuilder(catchUp("--dry-run").done().text());
        Running running = flowing(follow());
        source.execute("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename = 'minimal'");
        source.execute("TRUNCATE app.ledger; INSERT INTO app.ledger SELECT 1, n FROM generate_series(1, 200) n");
        shown.append(flowing(running).interrupt().done().text())
                .append(verify().done().text());

        logIn("minimal", verifying(ofServer));
        source.execute(Bank.TRANSFER);
        shown.append(catchUp().done().text()).append(status("--json").done().text());

        assertCopied();
        assertThat(target.value("SELECT last_value FROM app.transfer_id_seq")).isEqualTo("1003");
        assertThat(shown).contains("only as a superuser").doesNotContain(PASSWORD, "event trigger", "Cannot");
        try (Stream<Path> all = Files.walk(home)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                assertThat(Files.readString(file, ISO_8859_1))
                        .as(file.toString())
                        .doesNotContain(PASSWORD);
            }
        }
        remove().done();
        assertNothingOfOursIsLeft();
    }

    @Test
    void printedGrantsMendARoleThatHasNone() {
        List.of(source, target).forEach(side -> side.execute("CREATE ROLE bare LOGIN PASSWORD '" + PASSWORD + "'"));
        logIn("bare:" + PASSWORD, "");
        Outcome refused = catchUp().ended(1);
        assertThat(refused.codes()).containsOnly("NO_REPLICATION_RIGHT", "SOURCE_PRIVILEGE", "TARGET_PRIVILEGE");

        for (String sql : refused.sqlRemedies()) {
            (sql.contains(target.name()) || sql.contains("session_replication_role") ? target : source).execute(sql);
        }

        catchUp().done();
        assertCopied();
    }

    @Test
    void passwordsFromTheEnvironmentAndPgpass() throws IOException {
        grantAsTheManualSays("outside");
        logIn("outside", "");
        catchUp().stoppedBy("BAD_PASSWORD", ".pgpass");
        Outcome wrong =
                Running.here(Map.of("PGPASSWORD", "wr0ng"), replicate()).end().stoppedBy("BAD_PASSWORD");
        assertThat(wrong.text()).doesNotContain("wr0ng");

        Path pgpass = folder.resolve("pgpass");
        Folders.replace(pgpass, ("127.0.0.1:" + sourceServer.port() + ":*:outside:" + PASSWORD + "\n").getBytes(UTF_8));
        Map<String, String> environment =
                Map.of("PGPASSFILE", pgpass.toString(), "TRAILGATE_TARGET_PASSWORD", PASSWORD);
        later(Running.child(Main.class, environment, replicate("--until-caught-up")))
                .end()
                .done();
        assertCopied();
    }

    @Test
    void clientCertificate() throws IOException {
        grantAsTheManualSays("certified");
        logIn("certified", verifying(ofServer));
        catchUp().stoppedBy("CANNOT_CONNECT", "certificate");
        logIn("certified", verifying(ofServer) + "&sslcert=" + ofClient.file() + "&sslkey=" + ofClient.key());
        catchUp().done();
        assertCopied();
    }

    @Test
    void serverThatCannotBeTrustedIsRefused() throws IOException {
        grantAsTheManualSays("wary");
        logIn("wary:" + PASSWORD, verifying(ofClient));
        assertThat(catchUp().ended(1).err()).contains("CANNOT_CONNECT", "Check sslmode, sslrootcert");
        logIn("wary:" + PASSWORD, "?sslmode=verify-full&sslrootcert=" + folder.resolve("absent.crt"));
        catchUp().stoppedBy("CANNOT_CONNECT", "absent.crt", "Check sslmode, sslrootcert");
        logIn("wary:" + PASSWORD, "?sslmode=disable");
        catchUp().stoppedBy("CANNOT_CONNECT", "pg_hba.conf");

        // The certificate names the address alone. In a process of its own, the driver's log would show too.
        logIn("wary:" + PASSWORD, verifying(ofServer));
        sourceUrl = sourceUrl.replace("127.0.0.1", "localhost");
        followInChild().end().stoppedBy("CANNOT_CONNECT", "localhost", "Check sslmode, sslrootcert");
    }

    @Test
    void mistypedUrlIsNotPassedOver() {
        logIn("postgres", "?sslmod=verify-full");
        catchUp("--dry-run").stoppedBy("BAD_URL", "sslmod");
        logIn("postgres", "");
        sourceUrl = "postgresql://postgres@127.0.0.1:99999/db";
        catchUp("--dry-run").stoppedBy("BAD_URL", "port");
    }

    @Test
    void existingTablesNeedNotBeOwned() throws IOException {
        grantAsTheManualSays("guest");
        target.execute(Bank.SCHEMA, """
                GRANT USAGE ON SCHEMA app TO guest;
                GRANT SELECT, INSERT, UPDATE, DELETE, TRUNCATE ON ALL TABLES IN SCHEMA app TO guest;
                GRANT SELECT, UPDATE ON ALL SEQUENCES IN SCHEMA app TO guest""");
        logIn("guest:" + PASSWORD, "?sslmode=require");
        catchUp("--overwrite").done();
        source.execute("TRUNCATE app.ledger", Bank.TRANSFER);
        assertThat(catchUp().done().text()).doesNotContain("Warning");
        assertCopied();

        List.of(source, target).forEach(side -> side.execute("ALTER ROLE guest PASSWORD 'changed'"));
        catchUp().stoppedBy("BAD_PASSWORD");
        logIn("guest:changed", "?sslmode=require");
        catchUp().done();
        remove().done();
    }

    @Test
    void loadWithTooManyJobsSaysSo() throws IOException {
        grantAsTheManualSays("limited");
        target.execute("ALTER ROLE limited CONNECTION LIMIT 2");
        logIn("limited:" + PASSWORD, "");
        follow("--jobs", "3", "--max-rate", "100")
                .untilShown("Fewer --jobs")
                .interrupt()
                .done();
        // The numbers that the manual gives.
        target.execute("ALTER ROLE limited CONNECTION LIMIT 4");
        source.execute("ALTER ROLE limited CONNECTION LIMIT 6");
        catchUp("--jobs", "1").done();
        assertCopied();
    }
}
