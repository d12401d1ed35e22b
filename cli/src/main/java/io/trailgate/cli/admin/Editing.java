package io.trailgate.cli.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trailgate.core.Folders;
import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import io.trailgate.deployment.home.Labels;
import io.trailgate.deployment.home.Message;
import io.trailgate.language.ParameterFile;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** {@code EDIT}: fetches a file, runs the editor, checks the text and saves it. Text that is not saved stays in its draft. */
record Editing(PrintStream out, Person person, Host host, Remote server) {
    void edit(String name) {
        Optional<String> before = server.file(name);
        Path folder = newFolder();
        Path draft = folder.resolve(name);
        Folders.replace(draft, before.orElse("").getBytes(UTF_8));
        try {
            String text = checkedText(name, draft, before.orElse(""));
            if (text.equals(before.orElse(""))) {
                out.println(name + " is unchanged.");
            } else if (server.file(name).equals(before)) {
                server.save(name, text, before.isPresent());
                out.println(name + " is saved. It takes effect at the next start.");
            } else {
                throw new Problem(
                                Problem.WRONG_STATE,
                                "Someone else has changed " + name + " meanwhile.",
                                "Edit it again.")
                        .stop();
            }
        } catch (RuntimeException e) {
            out.println(name + " is not saved. Your text is in " + draft);
            throw e;
        }
        Folders.delete(folder);
    }

    private String checkedText(String name, Path draft, String before) {
        while (true) {
            host.edit(draft);
            try {
                String text = read(draft);
                if (!text.equals(before)) {
                    ParameterFile.check(name, text, this::included)
                            .forEach(notice -> out.println(Message.info(notice)));
                }
                return text;
            } catch (ProblemException e) {
                if (!person.agrees(e.problem() + "\nEdit it again?")) {
                    throw e;
                }
            }
        }
    }

    private String included(String name) {
        return server.file(name.replaceFirst("^(\\./)?(dirprm/)?", ""))
                .orElseThrow(() -> Labels.missing("parameter file", name, List.of()));
    }

    private static Path newFolder() {
        try {
            return Files.createTempDirectory("trailgate-edit");
        } catch (IOException e) {
            throw Problem.ofFile(Path.of(System.getProperty("java.io.tmpdir")), e)
                    .stop(e);
        }
    }

    private static String read(Path draft) {
        try {
            return Files.readString(draft);
        } catch (CharacterCodingException e) {
            throw new Problem("FILE_ACCESS", draft + " is not text in UTF-8.", "Save it as UTF-8.").stop(e);
        } catch (IOException e) {
            throw Problem.ofFile(draft, e).stop(e);
        }
    }
}
