package io.trailgate.cli.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trailgate.core.Units;
import io.trailgate.language.command.Command;
import io.trailgate.language.command.Lines;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import org.jspecify.annotations.Nullable;

/** A script's lines, each as soon as it has arrived. */
final class ScriptReader {
    private final BufferedReader in;

    ScriptReader(InputStream script) {
        in = new BufferedReader(new InputStreamReader(script, UTF_8.newDecoder()));
    }

    /** Null at the end. A CR and an LF each end a line, as empty lines mean nothing. */
    @Nullable
    String next() throws IOException {
        StringBuilder line = new StringBuilder();
        for (int c = in.read(); c != '\n' && c != '\r'; c = in.read()) {
            if (c < 0) {
                return line.isEmpty() ? null : line.toString();
            }
            if (c == 0) {
                throw new CharacterCodingException();
            }
            if (line.length() == Lines.LONGEST) {
                throw Command.bad(
                        "A line has more than " + Units.count(Lines.LONGEST, "character")
                                + ", so the script ends here.",
                        "Check that the file is a script.");
            }
            line.append((char) c);
        }
        return line.toString();
    }
}
