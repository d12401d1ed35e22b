package io.trailgate.language;

import java.util.Set;

/**
 * What Trailgate knows of one parameter.
 *
 * @param name in upper case; an option of {@code DBOPTIONS} and its like has both words
 * @param meaning what it asks for, in one line
 * @param remark why it has no effect, or why it is refused and what to do; empty if it is honoured
 */
public record Parameter(
        String name, Status status, Set<Place> places, Arguments arguments, String meaning, String remark) {
    /** What becomes of a file that holds it. */
    public enum Status {
        HONOURED("honoured"),
        NOTICE("accepted with a notice"),
        REFUSED("refused"),
        /** Each of its options has an entry of its own. */
        BY_OPTION("depends on the option");

        private final String label;

        Status(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }
    }

    /** Where it may stand. */
    public enum Place {
        EXTRACT('E', "an Extract's file"),
        REPLICAT('R', "a Replicat's file"),
        GLOBALS('G', "GLOBALS"),
        TABLE('T', "a TABLE statement"),
        MAP('M', "a MAP statement"),
        TRAIL('O', "a trail's line");

        private final char letter;
        private final String label;

        Place(char letter, String label) {
            this.letter = letter;
            this.label = label;
        }

        char letter() {
            return letter;
        }

        public String label() {
            return label;
        }
    }

    /** What is passed over after a parameter that has no effect. */
    public enum Arguments {
        NONE,
        NUMBER,
        VALUE,
        /** In brackets. */
        LIST,
        /** The rest of the line. */
        LINE
    }
}
