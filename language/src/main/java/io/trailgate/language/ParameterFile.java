package io.trailgate.language;

import io.trailgate.core.settings.ExtractSettings;
import io.trailgate.core.settings.Globals;
import io.trailgate.core.settings.ReplicatSettings;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads parameter files. A parameter is honoured, accepted with a notice or refused, never ignored. The source names
 * the file in messages.
 */
public final class ParameterFile {
    private static final Pattern GROUP = lineStarting("(REPLICAT)|EXTRACT");
    private static final Pattern REPLICAT_ONLY = lineStarting("MAP");
    private static final Pattern GLOBALS_ONLY = lineStarting("GGSCHEMA|CHECKPOINTTABLE");
    private static final Pattern GLOBALS_NAME = Pattern.compile("(?i)(^|[/\\\\])GLOBALS$");

    private ParameterFile() {}

    public static Parsed<ExtractSettings> extract(String source, String text, Includes includes) {
        return new ExtractReader(source, text, includes).read();
    }

    public static Parsed<ReplicatSettings> replicat(String source, String text, Includes includes) {
        return new ReplicatReader(source, text, includes).read();
    }

    public static Parsed<Globals> globals(String source, String text) {
        return new GlobalsReader(source, text).read();
    }

    /** Reads a file of whichever kind its text shows, and returns the notices. */
    public static List<String> check(String source, String text, Includes includes) {
        Matcher group = GROUP.matcher(text);
        boolean named = group.find();
        if (!named
                && (GLOBALS_NAME.matcher(source).find()
                        || GLOBALS_ONLY.matcher(text).find())) {
            return globals(source, text).notices();
        }
        boolean replicat =
                named ? group.group(1) != null : REPLICAT_ONLY.matcher(text).find();
        return (replicat ? replicat(source, text, includes) : extract(source, text, includes)).notices();
    }

    private static Pattern lineStarting(String keywords) {
        return Pattern.compile("(?im)^[\\h\\uFEFF]*+(?:" + keywords + ")(?![^\\h\\v])");
    }
}
