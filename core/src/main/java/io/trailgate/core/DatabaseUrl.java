package io.trailgate.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A database's address and login: {@code scheme://user:password@host:port/database?option=value}, with or without a
 * leading {@code jdbc:}. Its string form leaves the secrets out.
 *
 * @param hosts host and port, or several with commas between them
 * @param options the user and the password among them
 */
public record DatabaseUrl(String scheme, String hosts, String database, Map<String, String> options) {
    public static final String USER = "user";
    public static final String PASSWORD = "password";

    // The login is greedy, so that a password may hold any character unescaped, unless what follows reads as options.
    private static final Pattern FORM = Pattern.compile(
            "(?i:jdbc:)?(?<scheme>[A-Za-z][A-Za-z0-9]*)://(?:(?![^@]*\\?\\w+=)(?<login>(?:(?!\\?\\w+=).)*)@)?"
                    + "(?<hosts>" + host() + "(?:," + host() + ")*)(?:/(?<database>[^?@]*))?(?:\\?(?<options>.*))?");

    private static String host() {
        return "(?:[\\w.-]+|\\[[\\w:.%]+])(?::\\d{1,5})?";
    }

    public static DatabaseUrl parse(String text) {
        Matcher url = FORM.matcher(text.strip());
        if (text.length() > 2000 || !url.matches()) {
            throw malformed();
        }
        if (url.group("database") == null
                && Objects.toString(url.group("options"), "").contains("@")) {
            // As likely a password with ?x= in it, whose parts would be shown as the host and the options.
            throw malformed();
        }
        Map<String, String> options = new TreeMap<>();
        String login = url.group("login");
        if (login != null) {
            String[] parts = login.split(":", 2);
            options.put(USER, decode(parts[0]));
            if (parts.length == 2) {
                options.put(PASSWORD, decode(parts[1]));
            }
        }
        for (String option : Objects.toString(url.group("options"), "").split("&", -1)) {
            String[] parts = option.split("=", 2);
            if (parts.length == 2) {
                options.put(decode(parts[0]), decode(parts[1]));
            } else if (!option.isEmpty()) {
                throw malformed();
            }
        }
        return new DatabaseUrl(
                url.group("scheme").toLowerCase(Locale.ROOT),
                url.group("hosts"),
                decode(Objects.toString(url.group("database"), "")),
                options);
    }

    private static String decode(String part) {
        try {
            return URLDecoder.decode(part.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException e) {
            throw malformed(); // without its cause, whose message quotes the text
        }
    }

    public static String encode(String part) {
        return URLEncoder.encode(part, UTF_8).replace("+", "%20");
    }

    /** The text is not repeated, since it may hold a password. */
    private static ProblemException malformed() {
        return new Problem(
                        "BAD_URL",
                        "That is not a database URL.",
                        "Write it as postgresql://user@host:5432/database?option=value. In a password, write % as %25"
                                + " and ? as %3F.")
                .stop();
    }

    public DatabaseUrl with(String option, String value) {
        Map<String, String> more = new TreeMap<>(options);
        more.put(option, value);
        return new DatabaseUrl(scheme, hosts, database, more);
    }

    public boolean hasSecrets() {
        return options.keySet().stream().anyMatch(DatabaseUrl::isSecret);
    }

    private static boolean isSecret(String option) {
        return option.toLowerCase(Locale.ROOT).contains(PASSWORD);
    }

    /** The whole URL, secrets included. */
    public String reveal() {
        return spell(option -> true);
    }

    @Override
    public String toString() {
        return spell(option -> !isSecret(option));
    }

    private String spell(Predicate<String> shown) {
        StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
        options.forEach((option, value) -> {
            if (!option.equals(USER) && shown.test(option)) {
                query.add(encode(option) + "=" + encode(value).replace("%2F", "/"));
            }
        });
        String user = options.get(USER);
        return scheme + "://" + (user == null ? "" : encode(user) + "@") + hosts + "/" + encode(database) + query;
    }
}
