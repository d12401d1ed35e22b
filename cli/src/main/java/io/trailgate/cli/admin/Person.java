package io.trailgate.cli.admin;

import java.io.Console;
import java.util.Optional;

/** Whoever can be asked. */
interface Person {
    /** Absent if there is nobody to ask. */
    Optional<String> password(String prompt);

    /** Whether commands are typed. A script is asked no questions. */
    boolean isTyping();

    boolean agrees(String question);

    /** Behind a script, someone may still be at the terminal to give a password. */
    record BehindScript(Optional<Console> console) implements Person {
        @Override
        public Optional<String> password(String prompt) {
            return console.map(terminal -> terminal.readPassword("%s", prompt)).map(String::new);
        }

        @Override
        public boolean isTyping() {
            return false;
        }

        @Override
        public boolean agrees(String question) {
            return false;
        }
    }
}
