package io.trailgate.engine.load;

import io.trailgate.core.CrashPoint;
import io.trailgate.core.SchemaStep;
import io.trailgate.core.connector.Applier;
import io.trailgate.core.connector.Claim;
import io.trailgate.engine.Meter;
import io.trailgate.engine.Workers;
import java.util.List;

/** Runs the journalled steps that build missing objects on the target. */
public final class SchemaSteps {
    /** Steps share a transaction to save commits, but each holds locks, of which a server has only so many. */
    private static final int STEPS_PER_COMMIT = 50;

    private SchemaSteps() {}

    public static void run(Claim claim, SchemaStep.Phase phase, int jobs, Meter meter) {
        List<Claim.PendingStep> steps = claim.pendingSteps().stream()
                .filter(pending -> pending.step().phase() == phase)
                .toList();
        int perCommit = phase.parallel() ? 1 : STEPS_PER_COMMIT;
        Workers.share("schema", phase.parallel() ? jobs : 1, steps, tasks -> {
            try (Applier applier = claim.connect()) {
                int done = 0;
                for (var next = tasks.get(); next.isPresent(); next = tasks.get()) {
                    String object = next.get().step().object();
                    meter.running("building " + object);
                    applier.run(next.get()).ifPresent(why -> meter.report("Not created: " + object + ": " + why));
                    if (++done % perCommit == 0) {
                        applier.commit();
                        CrashPoint.AFTER_SCHEMA_STEPS.reached();
                    }
                }
                applier.commit();
            }
        });
    }
}
