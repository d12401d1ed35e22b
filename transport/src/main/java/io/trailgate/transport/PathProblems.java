package io.trailgate.transport;

import static java.util.Objects.requireNonNullElse;

import io.trailgate.core.Csn;
import io.trailgate.core.OutageException;
import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import io.trailgate.trail.FileLabel;
import io.trailgate.trail.Trail;

/** What can go wrong between the two ends of a path. */
final class PathProblems {
    private static final int LONGEST_QUOTE = 2000;
    private static final String NEW_TARGET = "Give the path a target trail that does not exist yet.";

    private PathProblems() {}

    static OutageException lost(String why) {
        return new OutageException(
                new Problem(
                        "PATH_LOST",
                        "The connection to the path's other end is lost: " + quote(why) + ".",
                        "Check the network and the other deployment. The path goes on where it ended."),
                null);
    }

    static ProblemException malformed(String what) {
        return new Problem(
                        "PATH_PROTOCOL",
                        "The path's other end sent " + what + ".",
                        "Check that the address is that of a Trailgate deployment, and that nothing on the way alters data. Then start the path again.")
                .stop();
    }

    static ProblemException otherTrail(Trail source, FileLabel ours, String target, FileLabel theirs) {
        return new Problem(
                        "OTHER_TRAIL",
                        "Target trail " + target + " is a copy of trail " + theirs.trailId() + ", but source trail "
                                + source.name() + " is trail " + ours.trailId() + ".",
                        NEW_TARGET)
                .stop();
    }

    static ProblemException ahead(Trail source, Trail.End ours, String target, Trail.End theirs) {
        return new Problem(
                        "TARGET_AHEAD",
                        "Target trail " + target + " ends at " + show(theirs) + ", and holds data that source trail "
                                + source.name() + " does not, which ends at " + show(ours) + ".",
                        "Put back the source trail's newest files, if you have them.\n" + NEW_TARGET
                                + " Then load the target again.")
                .stop();
    }

    static ProblemException gap(Trail source, FileLabel oldest, String target, Csn needed) {
        return new Problem(
                        "TRAIL_GAP",
                        "Target trail " + target + " needs all after CSN " + needed + ", but source trail "
                                + source.name() + " begins only after CSN " + oldest.wholeAfter() + ", in file "
                                + oldest.sequence() + ".",
                        "Put the source trail's earlier files back, if you have them.\n" + NEW_TARGET
                                + " Then load the target again.")
                .stop();
    }

    static ProblemException loadRefiltered(Trail source, String target) {
        return new Problem(
                        "OTHER_SELECTION",
                        "Target trail " + target + " holds a part of the load in source trail " + source.name()
                                + ", and the path now selects other tables.",
                        "Select the same tables as before, or run the load again.")
                .stop();
    }

    static String show(Trail.End end) {
        return "file " + end.location().sequence() + ", offset "
                + end.location().offset() + " (CSN " + end.csn() + ")";
    }

    /** Makes another machine's text safe to show. */
    static String quote(String text) {
        return text.substring(0, Math.min(text.length(), LONGEST_QUOTE))
                .replaceAll("[\\p{Cc}&&[^\\n]]", " ")
                .strip();
    }

    /** The network's own words, of which some failures have none. */
    static String reason(Throwable failure) {
        return quote(requireNonNullElse(failure.getMessage(), "the connection failed"))
                .replaceFirst("\\.$", "");
    }
}
