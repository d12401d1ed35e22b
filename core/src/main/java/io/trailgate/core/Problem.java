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
