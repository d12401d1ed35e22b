package io.trailgate.cli.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.trailgate.admin.Answer;
import io.trailgate.admin.Caller;
import io.trailgate.admin.Commands;
import io.trailgate.admin.Role;
import io.trailgate.core.Problem;
import io.trailgate.core.settings.Alias;
import io.trailgate.deployment.home.Credential;
import io.trailgate.deployment.home.Group;
import io.trailgate.testkit.Servers;
import io.trailgate.testkit.TestDatabase;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The commands, on a real deployment and real databases. */
class CommandsTest extends Administered {
    private static final String TABLE = "CREATE SCHEMA app; CREATE TABLE app.note (id int PRIMARY KEY, text text)";

    private TestDatabase source;
    private TestDatabase target;
    private Optional<Alias> login = Optional.empty();

    private Answer answer(String line, Role role) {
        Answer answer = new Commands(deployment).run(line, new Caller("ann", role, login));
        login = answer.login();
        return answer;
    }

    private String run(String... lines) {
        StringBuilder text = new StringBuilder();
        for (String line : lines) {
            Answer answer = answer(line, Role.ADMINISTRATOR);
            assertThat(answer.problems()).as(line).isEmpty();
            answer.lines().forEach(each -> text.append(each).append('\n'));
        }
        return text.toString();
    }

    private String refused(String line, String code) {
        Answer answer = answer(line, Role.ADMINISTRATOR);
        assertThat(answer.problems())
                .as(line)
                .extracting(Problem::code)
                .as(answer.lines().toString())
                .containsExactly(code);
        return String.join("\n", answer.lines());
    }

    private void until(String line, String text) {
        await().pollDelay(Duration.ZERO)
                .pollInSameThread()
                .atMost(Duration.ofSeconds(15))
                .untilAsserted(() -> assertThat(run(line)).contains(text));
    }

    private void databases() {
        source = TestDatabase.create(Servers.source(), TABLE);
        target = TestDatabase.create(Servers.target(), TABLE, "CREATE SCHEMA ggadmin");
        run(
                "alter credentialstore add user " + source.url() + " alias src",
                "alter credentialstore add user " + target.url() + " alias tgt");
    }

    private void pair() {
        databases();
        file("EXT1.prm", "EXTRACT ext1", "USERIDALIAS src", "EXTTRAIL aa", "TABLE app.*;");
        file("REP1.prm", "REPLICAT rep1", "USERIDALIAS tgt", "MAP app.*, TARGET app.*;");
        assertThat(run(
                        "dblogin useridalias src",
                        "add trandata app.*",
                        "add extract ext1, integrated tranlog, begin now, desc 'the shop'",
                        "register extract ext1 database",
                        "add exttrail ./dirdat/aa extract ext1 megabytes 5",
                        "dblogin useridalias tgt",
                        "add checkpointtable GGADMIN.CP",
                        "add replicat rep1 parallel exttrail aa checkpointtable ggadmin.cp"))
                .contains(
                        "Integrated Extract added.",
                        "OGG-02003",
                        "EXTTRAIL added.",
                        "PARALLEL has no effect",
                        "Successfully created checkpoint table ggadmin.cp.");
    }

    @AfterEach
    void dropSlots() {
        run("stop er *", "delete extract * force");
    }

    private String checkpoint() {
        return Pattern.compile("(?s)last record read in the data source\\):.*?SCN: \\S+ \\((\\d+)\\)")
                .matcher(run("info ext1 showch"))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
    }

    @Test
    void showsRunningGroups() throws Exception {
        pair();
        assertThat(run("start er *")).contains("OGG-15426", "OGG-15445");
        source.execute("INSERT INTO app.note VALUES (1, 'a'), (2, 'b')", "DELETE FROM app.note WHERE id = 1");
        until("send ext1 logend", "\nYES\n");
        until("send rep1, status", "  Current status: At EOF\n");
        assertThat(run("info all"))
                .containsPattern(
                        "EXTRACT     RUNNING     EXT1        INTEGRATED       \\d\\d:\\d\\d:\\d\\d      \\d\\d:");
        assertThat(run("info * detail"))
                .contains(
                        "Extract    EXT1      Last Started",
                        "Description          the shop",
                        "Log Read Checkpoint  File aa000000000")
                .containsPattern("aa +0 +\\d+ +5 EXTTRAIL");
        assertThat(run("stats rep1 total table app.note"))
                .contains(
                        "Replicating from app.note to app.note:", "    Total inserts                              2.00")
                .doesNotContain("Hourly");
        assertThat(run("stats ext1 totalsonly *.* reportrate sec reset"))
                .contains("Cumulative totals", "Total deletes/second");
        assertThat(run("stats ext1 latest")).contains("No database operations have been performed.");
        assertThat(run("lag rep1"))
                .contains("Last record lag 0 seconds.", "At EOF, no more records to process", "OGG-14054");
        assertThat(run("info rep1 showch")).contains("Checkpoint table = ggadmin.cp", "SCN: ");
        assertThat(run("info exttrail *")).containsPattern("Readers: +REP1");
        try (var open = source.connect();
                var statement = open.createStatement()) {
            open.setAutoCommit(false);
            statement.execute("INSERT INTO app.note VALUES (3, 'c')");
            assertThat(run("send ext1 showtrans")).contains("XID:", "Status:               Running", "Owner:");
            assertThat(run("send ext1 showtrans tabular count 1")).containsPattern("\\d+ +EXT1 .* Running");
            assertThat(run("send ext1 showtrans duration 1 hour")).contains("No transactions found.");
            assertThat(run("info ext1 showch")).contains("Log retained by the source:");
        }
        assertThat(run(
                        "send rep1 report",
                        "send ext1 rollover",
                        "send rep1 handlecollisions app.note",
                        "send rep1 nohandlecollisions",
                        "view report rep1"))
                .contains("Request processed.", "From table app.note");
        assertThat(run("restart rep1", "view report rep10")).contains("From table app.note");
        assertThat(refused("delete checkpointtable ggadmin.cp !", "WRONG_STATE"))
                .contains("REP1");
        refused(
                "cleanup checkpointtable ggadmin.cp key "
                        + deployment
                                .groups()
                                .named("group", kind -> true, "rep1")
                                .databaseName(),
                "WRONG_STATE");
        assertThat(run("send rep1 stop", "cleanup replicat rep1", "status *"))
                .contains("REP1: STOPPED", "EXT1: RUNNING");
        assertThat(refused("lag rep1", "WRONG_STATE")).contains("not currently running");
        assertThat(run(
                        "delete replicat rep1",
                        "cleanup checkpointtable ggadmin.cp",
                        "info checkpointtable ggadmin.cp",
                        "delete checkpointtable ggadmin.cp"))
                .contains("0 rows");
    }

    @Test
    void startsAtAPositionAndForgetsOneThatWasRefused() {
        pair();
        run("start ext1");
        source.execute("INSERT INTO app.note VALUES (1, 'a')");
        until("send ext1 logend", "YES");
        String first = checkpoint();
        source.execute("INSERT INTO app.note VALUES (2, 'b')");
        until("send ext1 logend", "YES");
        file("REP1.prm", "REPLICAT rep1", "NONSENSE");
        refused("start rep1 aftercsn " + checkpoint(), "BAD_PARAMETER");
        assertThat(deployment.groups().named("group", kind -> true, "rep1").get(Group.BEGIN_AFTER))
                .isEmpty();
        file("REP1.prm", "REPLICAT rep1", "USERIDALIAS tgt", "MAP app.*, TARGET app.*;");
        refused("start * aftercsn " + first, "BAD_COMMAND");
        run("start rep1 aftercsn " + first);
        until("send rep1 logend", "YES");
        assertThat(target.rows("SELECT id FROM app.note")).containsExactly("2");

        target.execute("INSERT INTO app.note VALUES (3, 'in the way')");
        source.execute("INSERT INTO app.note VALUES (3, 'c')", "INSERT INTO app.note VALUES (4, 'd')");
        until("send ext1 logend", "YES");
        until("info rep1", "Status ABENDED");
        assertThat(run("info rep1", "health deployment")).containsPattern("Problem +\\w+: ");
        run("start rep1 skiptransaction");
        until("send rep1 logend", "YES");
        assertThat(target.rows("SELECT text FROM app.note ORDER BY id")).containsExactly("b", "in the way", "d");
    }

    @Test
    void answersWithTheDatabaseAway() {
        pair();
        String before = checkpoint();
        run("alter credentialstore replace user " + source.url().replaceFirst("/\\w+(\\?|$)", "/gone$1")
                + " alias src");
        assertThat(checkpoint()).isEqualTo(before);
        assertThat(run("info ext1 showch")).contains("Log retained by the source: unknown");
        refused("delete extract ext1 !", "NOT_REMOVED");
        assertThat(run("delete extract ext1 force")).contains("may still hold", "deleted");
        source.rows(
                "SELECT pg_drop_replication_slot(slot_name) FROM pg_replication_slots WHERE database = current_database()");
        assertThat(answer("dblogin useridalias src", Role.OPERATOR).login()).isEmpty();
    }

    @Test
    void showsALoad() {
        databases();
        source.execute("INSERT INTO app.note VALUES (1, 'a')");
        file("EL.prm", "EXTRACT el", "USERIDALIAS src", "EXTFILE ld", "TABLE app.*;");
        file("RL.prm", "REPLICAT rl", "USERIDALIAS tgt", "MAP app.*, TARGET app.*;");
        run("add extract el sourceistable", "add replicat rl extfile ld", "start *");
        until("info rl", "waiting for trail ld");
        assertThat(run("info all")).contains("REPLICAT    RUNNING").doesNotContain(" EL ");
        assertThat(run("info all tasks")).contains("SOURCEISTABLE");
        run("start el");
        until("info rl showch", "complete");
        until("info el detail showch", "STOPPED");
        assertThat(run("stop rl", "delete replicat rl", "purge exttrail ld")).contains("Purged all");
    }

    @Test
    void preparesDatabases() {
        databases();
        refused("add trandata app.*", "NO_LOGIN");
        assertThat(run("dblogin useridalias src", "list tables *")).contains("app.note", "Found 1 table");
        assertThat(run("add schematrandata app allcols"))
                .contains("REPLICA IDENTITY was DEFAULT and is changed to FULL", "OGG-01788", "OGG-01977");
        assertThat(run("delete trandata " + source.name() + ".app.note", "info schematrandata app"))
                .contains("is disabled for table app.note with", "has 0 prepared tables");
        refused("add trandata app.none", "NOT_FOUND");
        refused("register extract e with database other", "BAD_COMMAND");
        assertThat(run(
                        "add heartbeattable frequency 5",
                        "alter heartbeattable retention_time 2",
                        "info heartbeattable"))
                .contains("OGG-14101", "5 seconds", "2 days");
        run("delete heartbeatentry e", "delete heartbeattable");
        refused("info heartbeattable", "NOT_FOUND");
        file("GLOBALS", "GGSCHEMA ggadmin", "CHECKPOINTTABLE cp");
        run(
                "dblogin useridalias tgt",
                "set instantiation csn 0/10 for app.note",
                "clear instantiation csn for app.note");
        refused("add replicat r exttrail aa checkpointtable cp", "NOT_FOUND");
        run("add checkpointtable", "add replicat r exttrail aa checkpointtable cp");
        refused("delete checkpointtable", "WRONG_STATE");
    }

    @Test
    void keepsSettings() {
        run(
                "add profile eager autorestart yes retries 3",
                "add extract p1 exttrailsource aa profile eager",
                "add rmttrail bb extract p1");
        assertThat(run("info profile", "info p1", "info rmttrail bb"))
                .contains("AUTORESTART YES RETRIES 3", "Settings Profile     eager", "Extract Trail:       bb");
        assertThat(run("alter extract p1 autostart yes", "info p1"))
                .contains("AUTOSTART YES DELAY 0 AUTORESTART YES RETRIES 3");
        refused("add extract p2 exttrailsource aa autostart perhaps", "BAD_COMMAND");
        refused("add extract p2 sourceistable begin now", "BAD_COMMAND");
        refused("info p2", "NOT_FOUND");
        assertThat(run("delete rmttrail bb", "delete profile eager", "info rmttrail"))
                .contains("No trails found.");
        assertThat(run("add task nightly trails (aa, b*) every 1 day keep 2 hours keepfiles 3", "info task"))
                .contains("aa, b*", "3 files");
        assertThat(run("delete task nightly", "info task *")).contains("No tasks found.");
        assertThat(run("add masterkey", "renew masterkey", "info masterkey")).contains("Available", "Current");
        assertThat(run("info param gettruncates", "info mgr", "status service", "add credentialstore"))
                .contains("honoured", "Manager is running", "no effect");
    }

    @Test
    void definesPaths() {
        String source = "add distpath out source trail://localhost/services/v2/sources?trail=aa target ";
        refused(source + "ogg://127.0.0.1:1/services/v2/targets?trail=bb", "BAD_URL");
        assertThat(
                        run(
                                source
                                        + "ws://127.0.0.1:1/services/v2/targets?trail=bb authentication useridalias east domain Net tables (app.*, \"A b\".c) exclude(app.log) compress"))
                .contains("OGG-08511");
        assertThat(run("info distpath all detail"))
                .containsPattern("out +stopped")
                .contains("app.*, \"A b\".c", "app.log", "Compress           YES");
        assertThat(run(
                        "alter distpath out target sizemb 100",
                        "alter distpath out exclude () nocompress",
                        "info distpath out detail",
                        "stats distpath out"))
                .contains("SIZEMB has no effect", "Excluded           none", "\"A b\".c", "Compress           NO");
        assertThat(run(
                        "alter distpath out target uri ws://127.0.0.1:1/services/v2/targets?trail=cc",
                        "alter distpath out target compression on",
                        "alter distpath out begin seqno 0 rba 0",
                        "info distpath out detail"))
                .contains("trail=cc", "Compress           YES");
        assertThat(run("delete distpath all", "info distpath all", "info recvpath all"))
                .contains("deleted", "No paths found.");
    }

    @Test
    void listsTheEndOfAPathThatWasDialled() {
        pair();
        try (var server = serve(false)) {
            deployment.home().credentials().put(Alias.of("self"), new Credential("admin", PASSWORD));
            run(
                    "start ext1",
                    "add distpath out source trail://localhost/services/v2/sources?trail=aa target "
                            + server.url().replace("http", "ws")
                            + "/services/v2/targets?trail=bb authentication useridalias self",
                    "start distpath out");
            until("info recvpath all detail", "Trail bb");
            assertThat(run("info recvpath out detail", "info distpath out detail"))
                    .contains("running", "another deployment", "Source Extract     EXT1");
            assertThat(run("stop distpath all", "info distpath out")).containsPattern("out +stopped");
        }
    }

    @Test
    void checksRolesAndAuditsWithoutPasswords() {
        run(
                "alter credentialstore add user app@db:5432/shop, pass \"hush hush\" domain Net;",
                "alter credentialstore add user postgresql://u:hush@db/shop alias b");
        refused("info postgresql://u:hush@db/shop", "NOT_FOUND");
        for (String line : List.of("stop *", "send * stop", "stats * reset", "dblogin useridalias b")) {
            assertThat(answer(line, Role.USER).problems())
                    .extracting(Problem::code)
                    .containsExactly("FORBIDDEN");
        }
        assertThat(answer("delete extract *", Role.OPERATOR).problems())
                .extracting(Problem::code)
                .containsExactly("FORBIDDEN");
        assertThat(answer("send * status", Role.USER).problems()).isEmpty();
        file("E.prm", "USERID u, PASSWORD hush");
        assertThat(run("info credentialstore", "info credentialstore domain Net", "view params e", "view messages"))
                .contains(
                        "Alias: app",
                        "Other domains: Net",
                        "User ann runs: alter credentialstore add user app@db:5432/shop, pass *** domain Net",
                        "User ann may not run: stop *")
                .doesNotContain("hush", "send * status");
        assertThat(run("alter credentialstore delete user app domain Net", "info credentialstore"))
                .doesNotContain("Net");
    }
}
