package io.trailgate.cli;

import static java.nio.charset.StandardCharsets.UTF_16;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckTest {
    @Test
    void everyFileIsReported(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("maps.inc"), "MAP a.*, TARGET a.*;");
        String good = Files.writeString(
                        folder.resolve("good.prm"),
                        "\uFEFFREPLICAT r\r\nUSERIDALIAS a\r\nBATCHSQL\r\nINCLUDE ./dirprm/maps.inc")
                .toString();
        String bad = Files.writeString(folder.resolve("bad.prm"), "EXTRACT e\nEXTRAIL aa")
                .toString();
        String wide = Files.writeString(folder.resolve("wide.prm"), "EXTRACT e", UTF_16)
                .toString();

        Direct.run(CheckCommand::new, good)
                .done("good.prm: valid, with 1 notice", "line 3, column 1: BATCHSQL has no effect");
        Direct.run(CheckCommand::new, bad, wide, folder.resolve("none.prm").toString(), folder.toString(), good)
                .ended(
                        1,
                        "bad.prm, line 2, column 1",
                        "Did you mean EXTTRAIL?",
                        "not text in UTF-8",
                        "no such file",
                        "is not a file",
                        "good.prm: valid");
    }
}
