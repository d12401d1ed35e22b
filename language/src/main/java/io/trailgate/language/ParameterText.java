package io.trailgate.language;

import io.trailgate.core.settings.ExtractSettings;
import io.trailgate.core.settings.ReplicatSettings;
import io.trailgate.core.settings.TableMap;
import java.util.ArrayList;
import java.util.List;

/** Writes the parameter files that {@link ParameterFile} reads. */
public final class ParameterText {
    private ParameterText() {}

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
            lines.add("MAP " + map.source() + ", TARGET " + map.target() + ";");
        }
        return String.join("\n", lines) + "\n";
    }
}
