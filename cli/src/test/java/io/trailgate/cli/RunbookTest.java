package io.trailgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** GoldenGate's procedures between two deployments over TLS, while the bank is busy and the link breaks. */
class RunbookTest extends EndToEnd {
    private static final String ALL = "TABLE app.*;";
    private static final String BULK =
            "INSERT INTO app.transfer (note) SELECT md5(n::text) FROM generate_series(1, 40000) n";

    private Served west;
    private Served east;
    private Bank bank;

    @BeforeEach
    void deploy() throws IOException {
        target.execute(Bank.SCHEMA, "TRUNCATE app.account, app.ledger, app.transfer; CREATE SCHEMA ggadmin");
        west = later(new Served(folder.resolve("west")));
        east = later(new Served(folder.resolve("east")));
        west.admin(
                "ALTER CREDENTIALSTORE ADD USER " + sourceUrl + " PASSWORD unused ALIAS src",
                "DBLOGIN USERIDALIAS src",
                "ADD SCHEMATRANDATA app",
                "ADD EXTRACT cdc INTEGRATED TRANLOG BEGIN NOW",
                "REGISTER EXTRACT cdc DATABASE",
                "ADD EXTTRAIL AA EXTRACT cdc MEGABYTES 1");
        west.parameters("CDC", "EXTRACT cdc", "USERIDALIAS src", "EXTTRAIL AA", ALL);
        east.admin(
                "ALTER CREDENTIALSTORE ADD USER " + targetUrl + " PASSWORD unused ALIAS tgt",
                "DBLOGIN USERIDALIAS tgt",
                "ADD CHECKPOINTTABLE ggadmin.ggcheckpoint");
        west.trust(east);
        source.execute(BULK);
        bank = later(new Bank(source));
    }

    @Test
    void preciseInstantiation() throws IOException {
        String report = load("INITIALLOADOPTIONS USESNAPSHOT");
        west.admin(
                "ALTER EXTRACT cdc LSN " + report.replaceAll("(?s).*OGG-05379.*?LSN (\\w+/\\w+).*", "$1"),
                "START EXTRACT cdc");
        CuttingRelay relay = path("AA", "BB");
        replicat("REP", "BB");
        finish(relay);
    }

    @Test
    void sourceIsTableWithHandleCollisionsOverAPathThatTheTargetDials() throws IOException {
        west.admin("START EXTRACT cdc");
        load();
        east.trust(west);
        CuttingRelay relay = relayTo(west);
        east.admin(
                "ADD RECVPATH pull SOURCE wss://127.0.0.1:" + relay.port() + "/services/v2/sources?trail=AA"
                        + " TARGET trail://localhost/services/v2/targets?trail=BB AUTHENTICATION USERIDALIAS peer DOMAIN Net",
                "START RECVPATH pull");
        target.execute("INSERT INTO app.account VALUES (-1, 5)");
        source.execute("INSERT INTO app.account VALUES (-1, 0)");
        replicat("REP", "BB", "HANDLECOLLISIONS");
        east.await("SEND REPLICAT rep, LOGEND", "YES");
        east.admin("SEND REPLICAT rep, NOHANDLECOLLISIONS");
        assertThat(west.admin("INFO DISTPATH ALL")).contains("pull");
        finish(relay);
    }

    @Test
    void aPumpThroughKillsOfBothEnds() throws IOException {
        west.admin("START EXTRACT cdc");
        load();
        CuttingRelay relay = relayTo(east);
        west.parameters(
                "PUMP",
                "EXTRACT pump",
                "PASSTHRU",
                // Nothing answers there, which must not hold the other trail up.
                "RMTHOST 127.0.0.1, PORT " + silentPort() + ", USERIDALIAS peer DOMAIN Net",
                "RMTTRAIL ZZ",
                ALL,
                "RMTHOST 127.0.0.1, PORT " + relay.port() + ", TLS, COMPRESS, USERIDALIAS peer DOMAIN Net",
                "RMTTRAIL BB",
                ALL);
        west.admin(
                "ADD EXTRACT pump, EXTTRAILSOURCE AA",
                "ADD RMTTRAIL BB, EXTRACT pump",
                "ADD RMTTRAIL ZZ, EXTRACT pump",
                "START EXTRACT pump");
        replicat("REP", "BB");
        for (Served each : List.of(east, west)) {
            east.await("SEND REPLICAT rep, LOGEND", "YES");
            source.execute(BULK);
            each.killAndRestart();
        }
        finish(relay);
    }

    private int silentPort() throws IOException {
        return later(new ServerSocket(0, 9, InetAddress.getLoopbackAddress())).getLocalPort();
    }

    /** Returns the load Extract's report. */
    private String load(String... parameters) throws IOException {
        west.parameters(
                "INIT",
                "EXTRACT init",
                "USERIDALIAS src",
                "EXTFILE CC MEGABYTES 1 PURGE",
                String.join("\n", parameters),
                ALL);
        west.admin("ADD EXTRACT init SOURCEISTABLE", "START EXTRACT init");
        CuttingRelay relay = path("CC", "DD");
        replicat("RINIT", "DD", "SPLIT_TRANS_RECS 10000");
        east.await("SEND REPLICAT rinit, LOGEND", "YES");
        assertThat(relay.madeAllCuts()).isTrue();
        assertThat(east.admin("INFO REPLICAT rinit")).contains("RUNNING", "load complete");
        String report =
                west.admin("VIEW REPORT init", "STOP DISTPATH CCDD", "DELETE DISTPATH CCDD", "DELETE EXTRACT init");
        east.admin(
                "DBLOGIN USERIDALIAS tgt",
                "STOP REPLICAT rinit",
                "DELETE REPLICAT rinit",
                "DELETE RECVPATH CCDD",
                "PURGE EXTTRAIL DD");
        return report;
    }

    private CuttingRelay relayTo(Served far) throws IOException {
        return later(new CuttingRelay(far.port, 70_001, 300_007));
    }

    private CuttingRelay path(String from, String to) throws IOException {
        CuttingRelay relay = relayTo(east);
        west.admin(
                "ADD DISTPATH " + from + to + " SOURCE trail://localhost/services/v2/sources?trail=" + from
                        + " TARGET wss://127.0.0.1:" + relay.port() + "/services/v2/targets?trail=" + to
                        + " AUTHENTICATION USERIDALIAS peer DOMAIN Net",
                "START DISTPATH " + from + to);
        return relay;
    }

    private void replicat(String name, String trail, String... parameters) throws IOException {
        east.parameters(
                name, "REPLICAT " + name, "USERIDALIAS tgt", String.join("\n", parameters), "MAP APP.*, TARGET app.*;");
        east.admin(
                "DBLOGIN USERIDALIAS tgt",
                "ADD REPLICAT " + name + " EXTTRAIL " + trail + " CHECKPOINTTABLE ggadmin.ggcheckpoint",
                "START REPLICAT " + name);
    }

    private void finish(CuttingRelay relay) {
        source.execute(BULK);
        bank.close();
        west.await("SEND EXTRACT cdc, LOGEND", "YES");
        east.await("SEND REPLICAT rep, LOGEND", "YES");
        assertCopied();
        assertThat(relay.madeAllCuts()).isTrue();
    }
}
