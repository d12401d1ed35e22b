package io.trailgate.language.command;

import io.trailgate.core.Csn;
import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import io.trailgate.core.settings.TablePattern;
import io.trailgate.language.Names;
import io.trailgate.language.ParameterText;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
/** A line that has been read. A clause is asked for by its name in the table. */
public final class Command {
    /** Stands for a clause's name, to ask for the value that follows the verb and the noun. */
    public static final String SUBJECT = "";

    private static final Pattern TIME = Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)(?:[ T:](\\d\\d?)(:\\d\\d(?::\\d\\d(?:\\.\\d{1,9})?)?)(Z|[+-]\\d\\d:\\d\\d)?)?");
    private static final Map<String, Integer> SECONDS = Map.of("SECONDS", 1, "SECS", 1, "MINUTES", 60, "MINS", 60, "HOURS", 3600, "HRS", 3600, "DAYS", 86_400);

    private final Syntax syntax;
    private final String noun;
    private final Map<String, List<String>> given;
    private final boolean confirmed;
    private final List<String> notices;

    Command(Syntax syntax, String noun, Map<String, List<String>> given, boolean confirmed, List<String> notices) {
        this.syntax = syntax;
        this.noun = noun;
        this.given = given;
        this.confirmed = confirmed;
        this.notices = notices;
    }

    public static Command parse(String line) { return new CommandReader(line).read(); }

    public static ProblemException bad(String what, String remedy) {
        return new Problem("BAD_COMMAND", what, remedy).stop();
    }

    static String shown(String text) {
        String safe = ParameterText.withoutSecrets(text);
        return "'" + (safe.length() > 60 ? safe.substring(0, 60) + "..." : safe) + "'";
    }

    public Syntax syntax() { return syntax; }

    /** Spelled out; empty if it was left out. */
    public String noun() { return noun; }

    /** Whether it ends with {@code !}. */
    public boolean confirmed() { return confirmed; }

    /** One for each part that has no effect. */
    public List<String> notices() { return notices; }

    public boolean changes() {
        return syntax.changes() || syntax.clauses().stream().anyMatch(clause -> clause.changes() && has(clause.name()));
    }

    public boolean has(String... anyOf) { return Arrays.stream(anyOf).anyMatch(given::containsKey); }

    /** Which of these clauses it has. They exclude each other. */
    public Optional<String> oneOf(String... clauses) {
        List<String> found = Arrays.stream(clauses).filter(this::has).toList();
        if (found.size() > 1) {
            throw bad(String.join(" and ", found) + " do not go together.", "Give one of them.");
        }
        return found.stream().findFirst();
    }

    public String requireOneOf(String... clauses) {
        return oneOf(clauses).orElseThrow(() -> lacks(String.join(" or ", clauses)));
    }

    /** Refuses these clauses unless the condition holds, which the words name. */
    public void onlyWith(boolean holds, String condition, String... clauses) {
        for (String clause : clauses) {
            if (!holds && has(clause)) {
                throw bad(clause + " goes only with " + condition + ".", "See HELP " + syntax.name() + ".");
            }
        }
    }

    public ProblemException lacks(String what) {
        return bad(syntax.name() + " needs " + what + ".", "See HELP " + syntax.name() + ".");
    }

    /** With its quotes, which matter in a table's name. */
    public Optional<String> typed(String clause) {
        return given.getOrDefault(clause, List.of()).stream().findFirst();
    }

    public Optional<String> text(String clause) { return typed(clause).map(Word::unquoted); }

    public String required(String clause) {
        return text(clause).orElseThrow(() -> lacks(clause.isEmpty() ? "a name" : clause));
    }

    public String subject() { return required(SUBJECT); }

    /** What stands in the brackets, which one item does not need. */
    public Optional<String> list(String clause) {
        return typed(clause).map(text -> text.replaceFirst("^\\((.*)\\)$", "$1").strip());
    }

    public Optional<List<TablePattern>> tables(String clause) {
        return list(clause).map(text -> text.isEmpty() ? List.of() : Names.tables(clause.isEmpty() ? syntax.name() : clause, text));
    }

    public Optional<Integer> number(String clause, int least) {
        return number(clause, least, Integer.MAX_VALUE).map(Long::intValue);
    }

    public Optional<Long> number(String clause, long least, long most) {
        return text(clause).map(text -> {
            long number = text.matches("\\d{1,18}") ? Long.parseLong(text) : -1;
            if (number < least || number > most) {
                throw wrong(clause, text, "a whole number from " + least + " to " + most);
            }
            return number;
        });
    }

    public Optional<Boolean> flag(String clause) {
        return text(clause).map(text -> switch (text.toUpperCase(Locale.ROOT)) {
            case "YES", "ON" -> true;
            case "NO", "OFF" -> false;
            default -> throw wrong(clause, text, "YES or NO");
        });
    }

    public Optional<Csn> csn(String clause) { return text(clause).map(Csn::ofUser); }

    /** A number and its unit. */
    public Optional<Duration> duration(String clause) {
        return number(clause, 0, 10_000_000).flatMap(count -> unit(clause).map(unit -> unit.multipliedBy(count)));
    }

    /** The unit of time that is its last value. */
    public Optional<Duration> unit(String clause) {
        return Optional.ofNullable(given.get(clause)).map(values -> values.get(values.size() - 1)).map(text ->
            SECONDS.entrySet().stream().filter(unit -> unit.getKey().startsWith(text.toUpperCase(Locale.ROOT)))
                    .map(unit -> Duration.ofSeconds(unit.getValue())).findFirst()
                    .orElseThrow(() -> wrong(clause, text, "SEC, MIN, HOUR or DAY")));
    }

    /** The zone is that of a time which names none. */
    public Instant time(String clause, ZoneId zone) {
        String text = required(clause);
        Matcher parts = TIME.matcher(text.toUpperCase(Locale.ROOT));
        ProblemException noTime = wrong(clause, text, "NOW, 2026-01-05 10:20:35 or 2026-01-05T10:20:35Z");
        if (!parts.matches()) {
            throw noTime;
        }
        String clock = parts.group(2) == null ? "00:00" : (parts.group(2).length() == 1 ? "0" : "") + parts.group(2) + parts.group(3);
        try {
            return LocalDateTime.parse(parts.group(1) + "T" + clock).atZone(parts.group(4) == null ? zone : ZoneId.of(parts.group(4))).toInstant();
        } catch (DateTimeException e) {
            throw noTime;
        }
    }

    private ProblemException wrong(String clause, String text, String expected) {
        return bad((clause.isEmpty() ? syntax.name() : clause) + " cannot be " + shown(text) + ".", "Write " + expected + ".");
    }
}
