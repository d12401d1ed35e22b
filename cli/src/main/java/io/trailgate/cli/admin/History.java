package io.trailgate.cli.admin;

import io.trailgate.language.command.Command;
import io.trailgate.language.command.Lines;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The lines of this run. They are kept in memory only, and shown without passwords. */
final class History {
    private final List<String> lines = new ArrayList<>();

    int nextNumber() {
        return lines.size() + 1;
    }

    /** Returns the line to run, which for {@code !} is an earlier one. */
    String record(String typed) {
        String line = typed.startsWith("!") ? earlier(typed.substring(1).strip()) : typed;
        lines.add(line);
        return line;
    }

    private String earlier(String which) {
        int number = which.isEmpty() ? lines.size() : which.matches("\\d{1,9}") ? Integer.parseInt(which) : 0;
        if (number < 1 || number > lines.size()) {
            throw Command.bad(
                    "There is no such command to repeat.", "Give ! alone, or with a number that HISTORY shows.");
        }
        return lines.get(number - 1);
    }

    List<String> last(int count) {
        return IntStream.range(Math.max(0, lines.size() - count), lines.size())
                .mapToObj(i -> (i + 1) + ": " + Lines.withoutSecrets(lines.get(i)))
                .toList();
    }
}
