package io.trailgate.language;

import io.trailgate.core.settings.ExtractSettings;
import io.trailgate.core.settings.ReplicatSettings;
import io.trailgate.core.settings.TableMap;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Writes the parameter files that {@link ParameterFile} reads. */
public final class ParameterText {
    private static final String SECRET_VALUE = "(?:\"[^\"\\v]*+\"|'[^'\\v]*+'|[^\\h\\v])++";

    /** Each alternative has one group, for what leads up to the secret. */
    private static final Pattern SECRET = Pattern.compile(
            "(?i)((?<![\\w.\"])\\w{0,40}(?:PASSWORD|PASSWD|PWD|SECRET)(?:[\\h=]|&\\h*+\\R)++)" + SECRET_VALUE
                    + "|(\\bUSERID\\h++[^\\s/@,:]{1,200}+/)" + SECRET_VALUE
                    + "|(://[^:/@\\s]{0,200}+:)\\S{1,500}(?=@)");

    private ParameterText() {}

    /** The text with {@code ***} for each password, also in comments, for showing a file that may hold one. */
    public static String withoutSecrets(String text) {
        return SECRET.matcher(text).replaceAll("$1$2$3***");
    }

    /** For one made by {@link ExtractSettings#plain}. */
    public static String of(ExtractSettings extract) {
        List<String> lines = new ArrayList<>();
        lines.add("EXTRACT " + extract.name());
        lines.add("USERIDALIAS " + extract.alias());
        lines.add("EXTTRAIL " + extract.outputs().get(0).trail());
        lines.add("GETTRUNCATES");
        extract.tables().excluded().forEach(table -> lines.add("TABLEEXCLUDE " + table));
        extract.tables().included().forEach(table -> lines.add("TABLE " + table + ";"));
        return String.join("\n", lines) + "\n";
    }

    public static String of(ReplicatSettings replicat) {
        List<String> lines = new ArrayList<>();
        lines.add("REPLICAT " + replicat.name());
        lines.add("USERIDALIAS " + replicat.alias());
        replicat.excluded().forEach(table -> lines.add("MAPEXCLUDE " + table));
        TableMap.Truncates inForce = TableMap.Truncates.STOP;
        for (TableMap map : replicat.maps()) {
            if (map.truncates() != inForce) {
                if (map.truncates() == TableMap.Truncates.STOP) {
                    throw new IllegalArgumentException("no parameter takes back GETTRUNCATES or IGNORETRUNCATES");
                }
                inForce = map.truncates();
                lines.add(inForce == TableMap.Truncates.APPLY ? "GETTRUNCATES" : "IGNORETRUNCATES");
            }
            lines.add("MAP " + map.source() + ", TARGET " + map.target()
                    + (map.handleCollisions() ? ", HANDLECOLLISIONS;" : ";"));
        }
        return String.join("\n", lines) + "\n";
    }
}
