package io.trailgate.core;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;

/**
 * Something the user must know or mend. Every interface renders the same value.
 *
 * @param code a stable name for scripts and the docs
 * @param what what happened, and why
 * @param remedy what to do about it
 */
public record Problem(String code, String what, String remedy) {
    /** The code of a failed login, after which a command may ask for the password. */
    public static final String BAD_PASSWORD = "BAD_PASSWORD";

    public static final String NOT_FOUND = "NOT_FOUND";
    public static final String ALREADY_EXISTS = "ALREADY_EXISTS";

    /** The code of an operation that a group's state forbids for now. */
    public static final String WRONG_STATE = "WRONG_STATE";

    /** The remedy when the target can no longer be brought up to date. */
    public static final String START_OVER =
            "Load the target again: run 'trailgate remove', then 'trailgate replicate' with --overwrite."
                    + " In the Admin Client: add the Extract anew, with a new trail, and run a load.";

    /** The cause continues a sentence that starts with the table. */
    public static Problem definitionChanged(TableName table, String cause) {
        return new Problem(
                "DEFINITION_CHANGED",
                "Source table " + table + " " + cause + ". Changes of definition are not replicated.",
                "Make the same change on the target, or drop the table there. " + START_OVER);
    }

    /** A failure that Trailgate did not foresee. The evidence is what a bug report should include. */
    public static Problem ofFault(Throwable cause, String evidence) {
        if (cause instanceof OutOfMemoryError) {
            return new Problem(
                    "OUT_OF_MEMORY",
                    "Java ran out of memory. A row is held whole, about three times over.",
                    "Run the command again with more, such as TRAILGATE_OPTS=-Xmx4g. Nothing is lost.");
        }
        return new Problem(
                "INTERNAL_ERROR",
                "Trailgate failed unexpectedly: " + cause,
                "Nothing is lost, and the command can be run again. Please report it, with " + evidence);
    }

    public static Problem ofFile(Path file, IOException cause) {
        String why = cause instanceof AccessDeniedException
                ? "permission denied"
                : cause instanceof NoSuchFileException
                        ? "no such file or folder"
                        : cause instanceof FileSystemException known && known.getReason() != null
                                ? known.getReason()
                                : cause.toString();
        return new Problem(
                "FILE_ACCESS",
                "Cannot use " + file + ": " + why + ".",
                "Check the path, its permissions and the free disk space, then run the command again.");
    }

    public ProblemException stop() {
        return new ProblemException(List.of(this), null);
    }

    public ProblemException stop(Throwable cause) {
        return new ProblemException(List.of(this), cause);
    }

    @Override
    public String toString() {
        return code + ": " + what + "\n  " + remedy.replace("\n", "\n  ");
    }
}
