package io.trailgate.server.access;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Limits how many different logins may be tried in a minute. Neither a repeated login nor a refused one counts, so a
 * client that keeps sending an old password locks nobody out, and every refusal ends by itself.
 */
final class Guesses {
    static final Duration WINDOW = Duration.ofMinutes(1);

    /** What became of an attempt. */
    enum Verdict {
        NEW,
        REPEATED,
        REFUSED
    }

    private final int most;
    private final InstantSource clock;
    private final Map<String, Map<String, Instant>> tried = new HashMap<>();

    Guesses(int most, InstantSource clock) {
        this.most = most;
        this.clock = clock;
    }

    /** Counts it before it is checked, so that attempts made at once cannot pass the limit. */
    synchronized Verdict admit(String who, String fingerprint) {
        Instant now = clock.instant();
        tried.values()
                .forEach(logins -> logins.values()
                        .removeIf(at -> Duration.between(at, now).abs().compareTo(WINDOW) >= 0));
        tried.values().removeIf(Map::isEmpty);
        Map<String, Instant> logins = tried.computeIfAbsent(who, unused -> new HashMap<>());
        if (logins.containsKey(fingerprint)) {
            return Verdict.REPEATED;
        }
        if (logins.size() >= most) {
            return Verdict.REFUSED;
        }
        logins.put(fingerprint, now);
        return Verdict.NEW;
    }

    /** The login was right, or was not looked at. */
    synchronized void withdraw(String who, String fingerprint) {
        Optional.ofNullable(tried.get(who)).ifPresent(logins -> logins.remove(fingerprint));
    }
}
