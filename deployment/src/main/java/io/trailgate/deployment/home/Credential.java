package io.trailgate.deployment.home;

import io.trailgate.core.DatabaseUrl;
import io.trailgate.core.Problem;

/**
 * A login to a database or to another deployment.
 *
 * @param userId a database URL, {@code user@host:port/database}, or a deployment's user
 * @param password empty for none
 */
public record Credential(String userId, String password) {
    private static final int LONGEST = 2000;

    public Credential {
        if (userId.isBlank() || userId.length() > LONGEST || password.length() > LONGEST) {
            throw new Problem(
                            "BAD_VALUE",
                            "The user id is empty, or it or the password is too long.",
                            "Give each in at most " + LONGEST + " characters.")
                    .stop();
        }
    }

    public static Credential of(DatabaseUrl url) {
        return new Credential(url.reveal(), "");
    }

    /** A user id that names no engine is taken for one of the given scheme. */
    public DatabaseUrl url(String scheme) {
        DatabaseUrl url = DatabaseUrl.parse(userId.contains("://") ? userId : scheme + "://" + userId);
        return password.isEmpty() ? url : url.with(DatabaseUrl.PASSWORD, password);
    }

    /** The user id, without any secret that it holds. */
    @Override
    public String toString() {
        if (userId.contains("://")) {
            return url("").toString();
        }
        return userId.contains("@") ? url("x").toString().substring("x://".length()) : userId;
    }
}
