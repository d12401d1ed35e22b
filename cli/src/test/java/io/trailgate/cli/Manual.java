package io.trailgate.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** The user's manual, whose SQL the tests run as it is printed. */
final class Manual {
    private Manual() {}

    static String text() throws IOException {
        return Files.readString(Path.of("..", "docs", "replicate.md"));
    }

    /** The blocks of SQL in the section with that heading. */
    static List<String> sqlUnder(String heading) throws IOException {
        String section = text().split("# " + heading + "\n", -1)[1].split("\n##", -1)[0];
        return Pattern.compile("(?s)```sql\n(.*?)\n```")
                .matcher(section)
                .results()
                .map(block -> block.group(1))
                .toList();
    }
}
