package io.trailgate.postgres.source;

import io.trailgate.core.Formats;

/**
 * What a capture remembers beside its position.
 *
 * @param timeline the one on which that position lies
 * @param publication its fingerprint at registration
 */
record ResumeState(int timeline, String publication) {
    private static final int FORMAT = 1;

    static ResumeState parse(String text) {
        String[] parts = text.split(" ", -1);
        if (!parts[0].equals(Integer.toString(FORMAT))) {
            throw Formats.tooNew("The trail's resume state", parts[0], FORMAT);
        }
        return new ResumeState(Integer.parseInt(parts[1]), parts[2]);
    }

    @Override
    public String toString() {
        return FORMAT + " " + timeline + " " + publication;
    }
}
