package io.trailgate.deployment.pipeline;

import io.trailgate.core.Findings;

/** Hears how a procedure goes, from any of its threads. */
public interface Observer {
    /** What the checks found, before anything is changed. */
    void checked(Findings findings);

    void line(String text);

    /** Comes a few times a second while groups run. */
    void progress(Status status);
}
