package io.trailgate.deployment.pipeline;

import io.trailgate.core.DatabaseUrl;
import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import io.trailgate.core.StopSignal;
import io.trailgate.core.connector.Source;
import io.trailgate.core.settings.TableMap;
import io.trailgate.core.settings.TableSelection;
import io.trailgate.deployment.home.Databases;
import io.trailgate.engine.verify.Verdict;
import io.trailgate.engine.verify.Verifier;
import io.trailgate.mapping.Mapping;
import io.trailgate.mapping.Unmatched;
import java.util.List;

/** The {@code verify} procedure, for two quiet databases. */
public final class Verification {
    private Verification() {}

    public static List<Verdict> run(
            Databases databases,
            DatabaseUrl sourceUrl,
            DatabaseUrl targetUrl,
            TableSelection selection,
            List<TableMap> renames,
            int jobs,
            StopSignal stop) {
        try (Source source = databases.source(sourceUrl, stop);
                Source target = databases.reading(Databases.Side.TARGET, targetUrl, stop)) {
            List<Problem> unmatched = Unmatched.patterns(selection.included(), source.tables(selection));
            if (!unmatched.isEmpty()) {
                throw new ProblemException(unmatched, null);
            }
            return Verifier.compare(source, target, selection, Mapping.mirror(renames), jobs);
        }
    }
}
