package io.trailgate.core.settings;

import io.trailgate.core.Problem;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The names of trails: two characters, perhaps within folders, all of which lie inside the home. */
public final class TrailName {
    private static final Pattern FORM =
            Pattern.compile("(?:\\./)?(?:dirdat/)?((?:\\w[\\w-]{0,63}/){0,4}[A-Za-z][A-Za-z0-9])");

    private TrailName() {}

    /** The one spelling of a trail's name. {@code ./dirdat} is the folder of all trails, and so says nothing. */
    public static String of(String text) {
        Matcher name = FORM.matcher(text);
        if (!name.matches()) {
            throw new Problem(
                            "BAD_NAME",
                            "'" + text + "' is no trail name.",
                            "Use a letter and then a letter or digit, such as aa or east/aa. Trails lie inside the home.")
                    .stop();
        }
        return name.group(1);
    }
}
