package io.trailgate.server.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import io.trailgate.deployment.home.Message;
import java.net.InetAddress;
import java.time.InstantSource;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Checks HTTP Basic logins, at a rate that makes guessing hopeless. */
public final class Logins {
    static final int GUESSES_PER_USER = 10;
    static final int GUESSES_PER_ADDRESS = 30;

    private final Users users;
    private final Consumer<Message> log;
    private final Guesses byUser;
    private final Guesses byAddress;

    /** Leaves the other cores to the groups. */
    private final Semaphore hashing = new Semaphore(1, true);

    public Logins(Users users, InstantSource clock, Consumer<Message> log) {
        this.users = users;
        this.log = log;
        byUser = new Guesses(GUESSES_PER_USER, clock);
        byAddress = new Guesses(GUESSES_PER_ADDRESS, clock);
    }

    public Users.User check(@Nullable String authorization, InetAddress address) {
        String[] login = decode(Objects.toString(authorization, "").strip());
        String name = login[0];
        String network = networkOf(address);
        String who = network + " " + Users.keyOf(name);
        String fingerprint = users.fingerprint(name, login[1]);
        // Even a right password waits for this limit: otherwise a refusal would tell a guesser that a guess was wrong.
        if (byUser.admit(who, fingerprint) == Guesses.Verdict.REFUSED) {
            throw throttled();
        }
        Users.User user = users.recognise(name, fingerprint).orElse(null);
        if (user == null) {
            Guesses.Verdict verdict = byAddress.admit(network, fingerprint);
            if (verdict == Guesses.Verdict.REFUSED) {
                if (users.find(name).isEmpty()) {
                    byUser.withdraw(who, fingerprint); // made-up names must not fill the memory
                }
                throw throttled();
            }
            user = verify(name, login[1], fingerprint).orElse(null);
            if (user == null) {
                if (verdict == Guesses.Verdict.NEW) {
                    // An unknown name may be a password that was typed in the wrong place.
                    log.accept(Message.warning("A login from " + address.getHostAddress() + " as "
                            + users.find(name).map(Users.User::name).orElse("an unknown user") + " failed."));
                }
                throw refused("The user name or the password is wrong.");
            }
            byAddress.withdraw(network, fingerprint);
        }
        byUser.withdraw(who, fingerprint);
        return user;
    }

    private Optional<Users.User> verify(String name, String password, String fingerprint) {
        try {
            if (!hashing.tryAcquire(10, TimeUnit.SECONDS)) {
                throw throttled();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw throttled();
        }
        try {
            return users.recognise(name, fingerprint).or(() -> users.verify(name, password));
        } finally {
            hashing.release();
        }
    }

    private static String[] decode(String authorization) {
        if (!authorization.regionMatches(true, 0, "Basic ", 0, 6)) {
            throw refused("This call needs a login.");
        }
        try {
            String[] login = new String(
                            Base64.getDecoder()
                                    .decode(authorization.substring(6).strip()),
                            UTF_8)
                    .split(":", 2);
            return new String[] {login[0], login.length == 2 ? login[1] : ""};
        } catch (IllegalArgumentException e) {
            throw refused("The login is not in Base64.");
        }
    }

    /** One host has all loopback addresses at its disposal, and often a whole IPv6 network. */
    private static String networkOf(InetAddress address) {
        byte[] bytes = address.getAddress();
        return address.isLoopbackAddress() ? "loopback" : HexFormat.of().formatHex(bytes, 0, Math.min(8, bytes.length));
    }

    private static ProblemException refused(String what) {
        return new Problem("NOT_LOGGED_IN", what, "Send a user's name and password by HTTP Basic authentication.")
                .stop();
    }

    private static ProblemException throttled() {
        return new Problem(
                        "TOO_MANY_LOGINS",
                        "Too many wrong logins have come from this address.",
                        "Try again in a minute.")
                .stop();
    }
}
