package io.trailgate.cli.admin;

import io.trailgate.core.Problem;
import io.trailgate.language.command.Help;
import io.trailgate.language.command.Lines;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.jline.reader.Candidate;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.DefaultParser;
import org.jline.reader.impl.history.DefaultHistory;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** The interactive client. Only this class knows JLine, which a script never loads. */
final class Prompt implements Person {
    private final LineReader commands;
    private final LineReader answers;

    Prompt(Terminal terminal) {
        commands = reader(terminal)
                .history(new MaskedHistory())
                .completer((reader, line, candidates) -> Help.next(
                                line.line().substring(0, line.cursor() - line.wordCursor()))
                        .forEach(word -> candidates.add(new Candidate(word))))
                .option(LineReader.Option.CASE_INSENSITIVE, true)
                .build();
        answers = reader(terminal).variable(LineReader.DISABLE_HISTORY, true).build();
    }

    /** A backslash, a quote and a {@code !} reach the command as they were typed. */
    private static LineReaderBuilder reader(Terminal terminal) {
        return LineReaderBuilder.builder()
                .terminal(terminal)
                .parser(new DefaultParser().escapeChars(new char[0]).quoteChars(new char[0]))
                .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true);
    }

    private static final class MaskedHistory extends DefaultHistory {
        @Override
        public void add(Instant time, String line) {
            super.add(time, Lines.withoutSecrets(line));
        }
    }

    static void converse(PrintStream out, Map<String, String> environment) {
        try (Terminal terminal =
                TerminalBuilder.builder().provider("exec").dumb(true).build()) {
            Prompt prompt = new Prompt(terminal);
            out.println("Trailgate Admin Client. HELP lists the commands, and Tab completes them.");
            prompt.feed(new Shell(out, environment, prompt));
        } catch (IOException e) {
            throw Problem.ofFile(Path.of("the terminal"), e).stop(e);
        }
    }

    void feed(Shell shell) {
        while (!shell.hasEnded()) {
            try {
                commands.readLine(shell.prompt()).lines().forEach(shell::run);
            } catch (UserInterruptException e) {
                // Ctrl-C drops the line or the question.
            } catch (EndOfFileException e) {
                return;
            }
        }
    }

    @Override
    public Optional<String> password(String prompt) {
        return Optional.of(answers.readLine(prompt, '\0'));
    }

    @Override
    public boolean isTyping() {
        return true;
    }

    @Override
    public boolean agrees(String question) {
        return answers.readLine(question + " (y/n) ").strip().matches("(?i)y|yes");
    }
}
