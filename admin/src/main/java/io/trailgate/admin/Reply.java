package io.trailgate.admin;

import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import io.trailgate.core.settings.Alias;
import io.trailgate.deployment.home.Message;
import io.trailgate.language.ParameterText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
/** An {@link Answer} in the making. */
final class Reply {
    private final List<String> lines = new ArrayList<>();
    private final List<Problem> problems = new ArrayList<>();
    private Optional<Alias> login;

    Reply(Optional<Alias> login) { this.login = login; }

    Optional<Alias> login() { return login; }

    void logIn(Alias alias) { login = Optional.of(alias); }

    /** Control characters are left out, since names and reports may hold some that a terminal would obey. */
    void line(String text) {
        for (String line : text.split("\\R", -1)) {
            lines.add(line.replaceAll("[\\p{Cc}&&[^\\t]]", " ").stripTrailing());
        }
    }

    void field(String label, Object value) { line(Text.pad(label, 21) + value); }

    void say(Message message) { line(message.toString()); }

    void say(List<Message> messages) { messages.forEach(this::say); }

    /** Notes the problems of the work, and goes on. */
    void attempt(Runnable work) {
        try {
            work.run();
        } catch (ProblemException e) {
            e.problems().forEach(this::fail);
        } catch (RuntimeException e) {
            fail(Problem.ofFault(e, "the place: " + Arrays.stream(e.getStackTrace()).limit(3).toList()));
        }
    }

    private void fail(Problem problem) {
        Problem safe = new Problem(problem.code(), withoutUrlSecrets(problem.what()), withoutUrlSecrets(problem.remedy()));
        problems.add(safe);
        say(Message.error(safe));
    }

    /** A URL may have been typed where a name belongs. Word by word, so that a sentence about a password stays whole. */
    private static String withoutUrlSecrets(String text) {
        return Arrays.stream(text.split(" ", -1)).map(ParameterText::withoutSecrets).collect(Collectors.joining(" "));
    }

    Answer answer() { return new Answer(List.copyOf(lines), List.copyOf(problems), login); }
}
