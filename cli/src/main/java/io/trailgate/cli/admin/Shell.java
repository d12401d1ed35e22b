package io.trailgate.cli.admin;

import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import io.trailgate.deployment.home.Message;
import io.trailgate.deployment.home.ParameterFiles;
import io.trailgate.language.Parameter;
import io.trailgate.language.command.Command;
import io.trailgate.language.command.Help;
import io.trailgate.language.command.Lines;
import io.trailgate.language.command.Syntax;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Runs lines: its own commands here, and the rest in the deployment. */
final class Shell {
    private static final int DEEPEST = 16;

    private final PrintStream out;
    private final Person person;
    private final Session session;
    private final Host host;
    private final SavedLogins logins;
    private final History history = new History();
    private int scripts;
    private int obeyed;
    private boolean nesting;
    private boolean failed;
    private boolean ended;

    Shell(PrintStream out, Map<String, String> environment, Person person) {
        this.out = out;
        this.person = person;
        logins = new SavedLogins(environment);
        session = new Session(out, person, logins);
        host = new Host(out, environment, person.isTyping());
    }

    boolean allWorked() {
        return !failed;
    }

    boolean hasEnded() {
        return ended;
    }

    String prompt() {
        return "OGG (" + session + ") " + history.nextNumber() + "> ";
    }

    void run(Path script) {
        try (InputStream in = Files.newInputStream(script)) {
            run(in, script);
        } catch (IOException e) {
            throw Problem.ofFile(script, e).stop(e);
        }
    }

    void run(InputStream script, Path name) {
        scripts++;
        try {
            ScriptReader lines = new ScriptReader(script);
            while (!ended) {
                String line = lines.next();
                if (line == null) {
                    return;
                }
                run(line);
            }
        } catch (CharacterCodingException e) {
            throw new Problem("FILE_ACCESS", name + " is not text in UTF-8.", "Save it as UTF-8.").stop(e);
        } catch (IOException e) {
            throw Problem.ofFile(name, e).stop(e);
        } finally {
            scripts--;
        }
    }

    void run(String typed) {
        String clean = Lines.clean(typed);
        if (!clean.isEmpty() && !ended) {
            attempt(() -> {
                String line = history.record(clean);
                // After one of these fails, a script must not go on in the deployment or database of the one before.
                switch (Lines.verb(line).orElse("")) {
                    case "CONNECT" -> session.disconnect();
                    case "DBLOGIN" -> session.logOut();
                    default -> {}
                }
                run(Command.parse(line), line);
            });
        }
    }

    void attempt(Runnable work) {
        try {
            work.run();
        } catch (ProblemException e) {
            failed = true;
            e.problems().forEach(problem -> out.println(Message.error(problem)));
        }
    }

    private void run(Command command, String line) {
        boolean local = command.syntax().role().equals(Syntax.CLIENT);
        if (command.syntax().verb().equals("SET") && command.syntax().status() == Parameter.Status.NOTICE) {
            command.notices().forEach(notice -> out.println(Message.info(notice)));
        } else if (local) {
            runHere(command);
        } else {
            session.server();
            if (isDeclined(command, line)) {
                out.println("Nothing was deleted.");
            } else if (!session.send(withPassword(command, line))) {
                failed = true;
            }
        }
    }

    private boolean isDeclined(Command command, String line) {
        return List.of("DELETE", "PURGE").contains(command.syntax().verb())
                && !command.confirmed()
                && person.isTyping()
                && scripts == 0
                && !person.agrees("Are you sure that you want to " + Lines.withoutSecrets(line) + "?");
    }

    /** A database may need no password, so an empty one, or nobody to ask, stores none. */
    private String withPassword(Command command, String line) {
        String user = command.text("USER").orElse("");
        boolean lacks = command.syntax().name().equals("ALTER CREDENTIALSTORE")
                && command.has("USER")
                && !command.has("PASSWORD", "DELETE")
                && Lines.withoutSecrets(line).equals(line);
        return lacks
                ? person.password("Password for " + user + ": ")
                        .map(password -> Lines.withPassword(line, password))
                        .orElse(line)
                : line;
    }

    private void runHere(Command command) {
        switch (command.syntax().name()) {
            case "CONNECT" -> session.connect(command);
            case "DISCONNECT" -> session.disconnect();
            case "EXIT", "QUIT" -> ended = true;
            case "HELP" -> Help.on(command.text(Command.SUBJECT).orElse("")).forEach(out::println);
            case "HISTORY" ->
                history.last(command.number(Command.SUBJECT, 1).orElse(25)).forEach(out::println);
            case "SHOW" ->
                out.println("Connection:        " + session + "\n" + host + "\nNested OBEY:       "
                        + (nesting ? "allowed" : "not allowed"));
            case "VERSIONS" -> out.println(Host.versions());
            case "CD" -> host.enter(command.subject());
            case "SHELL" -> host.run(command.typed(Command.SUBJECT).orElseThrow());
            case "SET EDITOR" -> host.useEditor(command.typed(Command.SUBJECT).orElseThrow());
            case "SET DEBUG" -> session.debug(command.flag(Command.SUBJECT).orElseThrow());
            case "OBEY" -> obey(host.path(command.subject()));
            case "ALLOWNESTED" -> nesting = true;
            case "NOALLOWNESTED" -> nesting = false;
            case "ADD CREDENTIALS" ->
                out.println(logins.add(
                        command.subject(),
                        command.required("USER"),
                        () -> session.password(command, command.required("USER"))));
            case "INFO CREDENTIALS" ->
                out.println(logins.describe(command.text(Command.SUBJECT).orElse("*")));
            case "DELETE CREDENTIALS" -> out.println(logins.delete(command.subject()));
            case "EDIT PARAMS" ->
                edit(
                        command.subject().matches("(?i)(\\./)?GLOBALS")
                                ? ParameterFiles.GLOBALS
                                : ParameterFiles.nameOf(command.subject()));
            case "EDIT GLOBALS" -> edit(ParameterFiles.GLOBALS);
            default -> throw new IllegalStateException(command.syntax().name());
        }
    }

    private void edit(String file) {
        new Editing(out, person, host, session.server()).edit(file);
    }

    private void obey(Path file) {
        if (obeyed > 0 && !nesting) {
            throw Command.bad("An OBEY file may not obey another.", "Put ALLOWNESTED before it.");
        }
        if (obeyed == DEEPEST) {
            // A file that obeys itself twice would otherwise run 65,536 times.
            nesting = false;
            throw Command.bad(
                    "OBEY files are nested more than " + DEEPEST + " deep, so nesting is now off.",
                    "Check that no file obeys itself.");
        }
        obeyed++;
        try {
            run(file);
        } finally {
            obeyed--;
        }
    }
}
