package io.trailgate.language.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trailgate.core.ProblemException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "info e , showch | INFO | e",
                "send e,showtrans | SEND | e",
                "INFO EXT e1 DET; | INFO | e1",
                "start ext | START | ext",
                "info rep showch | INFO | rep",
                "Stop Rep r1! | STOP | r1",
                "view rep r1 | VIEW REPORT | r1",
                "edit param e1 | EDIT PARAMS | e1",
                "START ER * -- all of them | START | *",
                "\uFEFF\tdel\u00a0extract e1 !; | DELETE EXTRACT | e1",
                "info dist all | INFO DISTPATH | all",
                "obey my setup.oby; | OBEY | my setup.oby",
                "shell ls --all; | SHELL | ls --all;",
                "connect https://h:1! | CONNECT | https://h:1"
            })
    void readsLinesAsPeopleTypeThem(String line, String name, String subject) {
        Command command = Command.parse(line);
        assertThat(command.syntax().name()).isEqualTo(name);
        assertThat(command.subject()).isEqualTo(subject);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "strat e1 | Did you mean START?",
                "add extrct e1 | Did you mean EXTRACT?",
                "info extrct e1 | Did you mean EXTRACT?",
                "info e1 shwch | Did you mean SHOWCH?",
                "sta e1 | START or STATUS or STATS",
                "add extract e1 begin | BEGIN lacks <time>",
                "start r1 aftercsn 1 aftercsn 2 | given twice",
                "add extract e1 desc \"open | straight quotes",
                "send e1 skiptrans 5 | UNSUPPORTED_COMMAND: SKIPTRANS",
                "dblogin userid a, password b | UNSUPPORTED_COMMAND: USERID",
                "register extract e1 database container(a, b) | UNSUPPORTED_COMMAND: CONTAINER",
                "stop mgr | UNSUPPORTED_COMMAND: STOP MANAGER"
            })
    void saysWhatIsWrong(String line, String message) {
        assertThatThrownBy(() -> Command.parse(line)).hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a b", "x!", "--x", "it's", "a\"b", "(a", "a;", "a,b", "password", "!", "é\\"})
    void anyPasswordSurvivesItsQuotes(String password) {
        String line = Lines.withPassword("alter credentialstore add user u; -- note", password);
        assertThat(Command.parse(line).required("PASSWORD")).isEqualTo(password);
    }

    @Test
    void aBarePasswordKeepsItsSigns() {
        Command command = Command.parse("connect https://h as u password ab(c!");
        assertThat(command.required("PASSWORD")).isEqualTo("ab(c!");
        assertThat(command.confirmed()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "connect http://h as u password hush !",
                "connect http://h as u pass,hush",
                "connect http://h as u passwrd hush",
                "connect http://h as u password two hush",
                "connect http://h as u password \"two hush",
                "connect http://h as u password=hush",
                "conect http://h as u password 'two hush'",
                "connect http://h as u hush",
                "alter credentialstore add user postgresql://u:hush@h/d",
                "alter credentialstore add user u/hush@h",
                "alter credentialstore add user u:hush@h/d",
                "dblogin userid u/hush",
                "alter credentialstore add user \"jdbc:postgresql://h/d?password=hush\"",
                "alter credentialstore add user pass password hush"
            })
    void noPasswordIsShown(String line) {
        assertThat(Lines.withoutSecrets(line)).doesNotContain("hush");
        assertThat(org.assertj.core.api.Assertions.catchThrowable(() -> Command.parse(line)) + "")
                .doesNotContain("hush");
    }

    @ParameterizedTest
    @CsvSource({
        "2026-01-05, 2026-01-04T23:00:00Z",
        "2026-01-05 9:20, 2026-01-05T08:20:00Z",
        "2026-01-05:10:20:35, 2026-01-05T09:20:35Z",
        "\"2026-01-05 10:20:35.5\", 2026-01-05T09:20:35.5Z",
        "2026-01-05t10:20:35z, 2026-01-05T10:20:35Z"
    })
    void readsTimes(String typed, Instant meant) {
        assertThat(Command.parse("alter replicat r begin " + typed + " desc x").time("BEGIN", ZoneId.of("+01:00")))
                .isEqualTo(meant);
    }

    @Test
    void anyLineIsReadOrRefused() {
        List<String> words = Stream.concat(
                        Stream.of("!", ";", ",", "\"", "'", "(", ")", "--", "*", "x", "password"),
                        CommandTable.all().stream()
                                .flatMap(syntax -> Stream.concat(syntax.nouns().stream(), syntax.keywords().stream()))
                                .distinct())
                .toList();
        Random random = new Random(1);
        for (int i = 0; i < 3000; i++) {
            Syntax syntax =
                    CommandTable.all().get(random.nextInt(CommandTable.all().size()));
            String line = (i % 3 == 0 ? "" : i % 3 == 1 ? syntax.verb() : syntax.name())
                    + random.ints(random.nextInt(5), 0, i % 2 == 0 ? 11 : words.size())
                            .mapToObj(index -> (random.nextBoolean() ? " " : "") + words.get(index))
                            .collect(Collectors.joining());
            Lines.withoutSecrets(line);
            Help.next(line);
            try {
                assertThat(Command.parse(line).syntax().verb())
                        .isEqualTo(Lines.verb(line).orElseThrow());
            } catch (ProblemException e) {
                assertThat(e.problem().code()).isIn("BAD_COMMAND", "UNSUPPORTED_COMMAND");
            }
        }
    }

    @Test
    void completesAndExplains() {
        assertThat(Help.next("")).contains("ADD", "INFO");
        assertThat(Help.next("help add ")).contains("EXTRACT");
        assertThat(Help.next("info e1 detail ")).contains("SHOWCH").doesNotContain("DETAIL");
        assertThat(Help.on("trandata")).anyMatch(line -> line.startsWith("DELETE TRANDATA"));
        assertThat(CommandTable.all()).extracting(Syntax::name).doesNotHaveDuplicates();
    }
}
