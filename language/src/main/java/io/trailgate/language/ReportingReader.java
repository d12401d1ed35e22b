package io.trailgate.language;

import io.trailgate.core.settings.Reporting;
import java.time.Duration;

/** Reads {@code REPORTCOUNT} and {@code WARNLONGTRANS}. */
final class ReportingReader {
    private final Statements file;
    private Duration countEvery = Duration.ZERO;
    private long countEveryRecords;
    private boolean rate;
    private Duration longTransaction = Duration.ZERO;

    /** A number and its unit, which may be joined to it, or missing. */
    private record Amount(Token at, long number, String unit) {
        Duration time() {
            return switch (unit) {
                case "S", "SEC", "SECS", "SECOND", "SECONDS" -> Duration.ofSeconds(number);
                case "M", "MIN", "MINS", "MINUTE", "MINUTES" -> Duration.ofMinutes(number);
                case "H", "HOUR", "HOURS" -> Duration.ofHours(number);
                case "D", "DAY", "DAYS" -> Duration.ofDays(number);
                default ->
                    throw at.error(
                            "This number has no unit of time.", "Write SECONDS, MINUTES, HOURS or DAYS after it.");
            };
        }
    }

    ReportingReader(Statements file) {
        this.file = file;
    }

    void count(Token keyword) {
        file.tokens().accept("EVERY");
        Amount every = amount();
        if (every.unit().matches("(RECORDS?)?")) {
            file.once(keyword, "REPORTCOUNT by records");
            countEveryRecords = every.number();
        } else {
            file.once(keyword, "REPORTCOUNT by time");
            countEvery = every.time();
        }
        rate |= file.tokens().accept("RATE");
    }

    void longTransactions(Token keyword) {
        file.once(keyword, keyword.text());
        longTransaction = amount().time();
        if (file.tokens().accept("CHECKINTERVAL")) {
            Amount interval = amount();
            file.notice(
                    interval.at(),
                    "A CHECKINTERVAL of " + interval.time().toSeconds()
                            + " seconds has no effect. The Extract chooses when to look.");
        }
    }

    private Amount amount() {
        Tokens tokens = file.tokens();
        Token word = tokens.value("a number");
        String digits = word.text().replaceFirst("(?<=\\d)\\p{Alpha}++$", "");
        long number = Tokens.number(word, digits, "a number", Integer.MAX_VALUE);
        String unit = word.upper().substring(digits.length());
        if (unit.isEmpty()
                && tokens.peek().kind() == Token.Kind.WORD
                && !tokens.peek().is("RATE")) {
            unit = tokens.take().upper();
        }
        return new Amount(word, number, unit);
    }

    Reporting settings() {
        return new Reporting(countEvery, countEveryRecords, rate, longTransaction);
    }
}
