package io.trailgate.cli.admin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trailgate.core.Folders;
import io.trailgate.core.settings.Alias;
import io.trailgate.server.Server;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Optional;
import org.jline.terminal.Terminal;
import org.jline.terminal.impl.DumbTerminal;
import org.junit.jupiter.api.Test;

/** The client, through a real server. */
class ShellTest extends Administered {
    private static final String LOGIN = " AS admin PASSWORD \"" + PASSWORD.replace("\"", "\"\"") + "\"";

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final PrintStream print = new PrintStream(out, true, UTF_8);

    private Map<String, String> environment() {
        return Map.of("HOME", folder.toString());
    }

    private String script(boolean works, String... lines) {
        out.reset();
        boolean worked = new AdminClient(print, environment(), Optional.empty())
                .run(new ByteArrayInputStream(String.join("\r\n", lines).getBytes(UTF_8)));
        assertThat(worked).as(out.toString(UTF_8)).isEqualTo(works);
        return out.toString(UTF_8);
    }

    @Test
    void runsScripts() throws IOException {
        try (Server server = serve(false)) {
            String connect = "CONNECT " + server.url() + LOGIN;
            assertThat(script(
                            true,
                            "\uFEFF-- saved on Windows",
                            connect,
                            "# note",
                            "",
                            "set debug on",
                            "alter credentialstore add user u password hush",
                            "info all;",
                            "!",
                            "history",
                            "show",
                            "exit",
                            "nonsense"))
                    .contains(
                            "Using default deployment 'west'",
                            "commands/admin 200",
                            "No processes found.",
                            "5: info all")
                    .doesNotContain("Quiet", "hush");
            assertThat(script(false, connect, "info nobody", "add extract e sourceistable", "delete extract e"))
                    .contains("NOT_FOUND", "E deleted.");
            assertThat(script(false, connect, "connect " + server.url() + " as admin password wrong", "info all"))
                    .contains("BAD_PASSWORD", "NOT_CONNECTED")
                    .doesNotContain("Program");
            assertThat(script(false, connect + " deployment east")).contains("is west, not east");
            assertThat(script(
                            true,
                            "add credentials prod" + LOGIN.replace(" AS ", " USER "),
                            "info credentials",
                            "connect " + server.url() + " as prod",
                            "delete credentials prod"))
                    .contains("prod  user admin", "Using default");
            assertThat(PosixFilePermissions.toString(
                            Files.getPosixFilePermissions(folder.resolve(".config/trailgate/logins.properties"))))
                    .isEqualTo("rw-------");
        }
    }

    @Test
    void worksUnconnected() throws IOException {
        Files.writeString(folder.resolve("a b.oby"), "shell echo level; cat\nobey a b.oby\n");
        assertThat(script(true, "help", "help send", "versions", "set pager less"))
                .contains("ADD EXTRACT <group>", "SKIPTRANS, FORCETRANS: refused", "Java", "no effect");
        assertThat(script(false, "cd " + folder, "obey \"a b.oby\""))
                .containsOnlyOnce("level")
                .contains("ALLOWNESTED");
        assertThat(script(false, "cd " + folder, "allownested", "obey a b.oby")
                        .lines()
                        .filter("level"::equals))
                .hasSize(16);
        assertThat(script(false, "shell exit 3", "obey missing.oby", "x".repeat(20_000)))
                .contains("status 3", "no such file", "16,000");
    }

    @Test
    void sendsNoPasswordInTheClear() {
        assertThatThrownBy(() -> Remote.address("http://127.0.0.1.example.com:9012"))
                .hasMessageContaining("Plain http");
        assertThatThrownBy(() -> Remote.address("https://admin:hush@127.0.0.1")).hasMessageNotContaining("hush");
        try (Server server = serve(true)) {
            assertThat(script(false, "connect " + server.url() + LOGIN)).contains("end CONNECT with !");
            assertThat(script(true, "connect " + server.url() + LOGIN + " !", "info all"))
                    .contains("ADMINSRVR");
        }
    }

    @Test
    void editsAndKeepsTextThatIsNotSaved() throws IOException {
        try (Server server = serve(false)) {
            String connect = "CONNECT " + server.url() + LOGIN;
            assertThat(script(
                            true,
                            connect,
                            "set editor printf 'REPLICAT r\\nUSERIDALIAS t\\nMAP a.*, TARGET a.*;\\n' >",
                            "edit params r",
                            "set editor echo GETTRUNCATES >>",
                            "edit params r",
                            "view params r"))
                    .contains("R.prm is saved", "TARGET a.*;\nGETTRUNCATES");
            String refusal = script(false, connect, "set editor echo NONSENSE >>", "edit params r");
            Path draft = Path.of(refusal.replaceFirst("(?s).*Your text is in (\\V+).*", "$1"));
            assertThat(draft).content().contains("GETTRUNCATES\nNONSENSE");
            assertThat(deployment.home().parameters().read("R.prm")).doesNotContain("NONSENSE");
            Folders.delete(draft.getParent());
        }
    }

    @Test
    void asksSomeoneWhoTypesOnASimulatedTerminal() throws IOException {
        try (Server server = serve(false)) {
            String keys = String.join(
                    "\n",
                    "connect " + server.url() + " as admin",
                    PASSWORD,
                    "alter credentialstore add user u",
                    "hush \\1",
                    "add extr\te sourceistable",
                    "delete extract e",
                    "n",
                    "status e",
                    "delete extract e",
                    "y",
                    "history",
                    "");
            try (Terminal terminal = new DumbTerminal(new ByteArrayInputStream(keys.getBytes(UTF_8)), out)) {
                Prompt prompt = new Prompt(terminal);
                prompt.feed(new Shell(print, environment(), prompt));
            }
            assertThat(out.toString(UTF_8))
                    .contains(
                            "OGG (not connected) 1>",
                            "OGG (" + server.url() + " west) 2>",
                            "Nothing was deleted.",
                            "E: STOPPED",
                            "E deleted.")
                    .doesNotContain("Quiet", "hush");
            assertThat(deployment.home().credentials().get(Alias.of("u")).password())
                    .isEqualTo("hush \\1");
        }
    }
}
