package io.trailgate.core.settings;

import java.util.List;

/** A Replicat's parameter file. */
public record ReplicatSettings(
        String name, Alias alias, List<TableMap> maps, List<TablePattern> excluded, Reporting reporting) {}
