package io.trailgate.deployment;

import io.trailgate.core.Csn;
import io.trailgate.core.Findings;
import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import io.trailgate.core.StopSignal;
import io.trailgate.core.connector.Source;
import io.trailgate.core.connector.Upkeep;
import io.trailgate.core.settings.Alias;
import io.trailgate.core.settings.TablePattern;
import io.trailgate.core.settings.TableSelection;
import io.trailgate.core.settings.TrailName;
import io.trailgate.deployment.home.Begin;
import io.trailgate.deployment.home.Binding;
import io.trailgate.deployment.home.Group;
import io.trailgate.deployment.home.GroupFiles;
import io.trailgate.deployment.home.Labels;
import io.trailgate.deployment.home.Message;
import io.trailgate.deployment.home.ParameterFiles;
import io.trailgate.deployment.work.Registration;
import io.trailgate.deployment.work.Site;
import io.trailgate.trail.Trail;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds, registers and positions Extracts, load Extracts and pumps. */
public final class Extracts {
    /**
     * How the source's log stands for an Extract.
     *
     * @param startup where its registration began
     * @param log how much the source keeps for it
     */
    public record SourceState(Csn startup, Source.LogState log, List<Upkeep.OpenTransaction> open) {}

    private final Site site;
    private final GroupFiles files;
    private final Runs runs;
    private final Trails trails;
    private final StopSignal closing;

    Extracts(Site site, Runs runs, Trails trails, StopSignal closing) {
        this.site = site;
        this.runs = runs;
        this.trails = trails;
        this.closing = closing;
        files = site.home().groups();
    }

    /** {@code TRANLOG}. It may be registered before or after. */
    public Group addCapture(String name, Begin begin) {
        Optional<Group> draft = files.namesake(Group.Kind.EXTRACT, Labels.group(name))
                .filter(group -> group.get(Group.DRAFT) && !group.get(Group.PIPELINE));
        if (draft.isEmpty()) {
            return files.add(positioned(Group.create(Group.Kind.EXTRACT, Labels.group(name)), begin));
        }
        return runs.exclusively(draft.get(), registered -> {
            Group added = positioned(registered, begin).with(Group.DRAFT, false);
            return files.update(registered, now -> added);
        });
    }

    /** {@code SOURCEISTABLE}. */
    public Group addLoad(String name) {
        return files.add(Group.create(Group.Kind.LOAD, Labels.group(name)));
    }

    /** {@code EXTTRAILSOURCE}. With no beginning it ships the whole trail. */
    public Group addPump(String name, String trail, @Nullable Begin begin) {
        Group pump = Group.create(Group.Kind.PUMP, Labels.group(name)).with(Group.INPUT, TrailName.of(trail));
        return files.add(begin == null ? pump : positioned(pump, begin));
    }

    /** {@code ALTER EXTRACT} with a position, and {@code START EXTRACT} with one. An Extract never writes a transaction twice. */
    public List<Message> position(Group extract, Begin begin) {
        return runs.whileStopped(extract, stopped -> {
            Group moved = positioned(stopped, begin);
            files.update(stopped, now -> moved);
            List<Message> answer = new ArrayList<>(List.of(site.announce(Message.info(stopped + " altered."))));
            Optional<Csn> end = stopped.get(Group.OUTPUTS).stream()
                    .filter(output -> !output.remote())
                    .flatMap(output -> Trails.endOf(site.home().trail(output.trail())).stream())
                    .map(Trail.End::csn)
                    .reduce(Csn::min);
            moved.get(Group.BEGIN_AFTER)
                    .filter(csn -> end.isPresent() && !csn.equals(end.get()))
                    .ifPresent(csn -> answer.add(Message.warning(
                            csn.isAfter(end.get())
                                    ? "Its trail ends at CSN " + end.get() + ". The changes from there to CSN " + csn
                                            + " will be left out, and Replicats will stop at that gap."
                                    : "Its trail already holds all up to CSN " + end.get()
                                            + ", so it goes on from there.")));
            return answer;
        });
    }

    private Group positioned(Group extract, Begin begin) {
        Group group = extract.with(Group.BEGIN_AFTER, Optional.empty()).with(Group.BEGIN_TIME, Optional.empty());
        if (group.kind() == Group.Kind.PUMP) {
            return group.with(Group.BEGIN_AFTER, trails.resolve(group.get(Group.INPUT), begin));
        }
        if (group.kind() == Group.Kind.LOAD || begin instanceof Begin.Place) {
            throw badPosition(
                    group + " reads no trail" + (group.kind() == Group.Kind.LOAD ? " and no log." : "."),
                    "Give a CSN or a time to an Extract that captures.");
        }
        if (begin instanceof Begin.At at) {
            if (at.time().isAfter(Instant.now().plusSeconds(60))) {
                throw badPosition(at.time() + " has not come yet.", "Give a time that has passed, or NOW.");
            }
            return requireHeld(group.with(Group.BEGIN_TIME, Optional.of(at.time())));
        }
        if (begin instanceof Begin.After after) {
            return requireHeld(group.with(Group.BEGIN_AFTER, Optional.of(after.csn())));
        }
        // Of a group that is registered later, "now" is its registration.
        return !new Registration(site.home(), group).exists()
                ? group
                : group.with(Group.BEGIN_AFTER, Optional.of(withSource(group, Source::markNow)));
    }

    /** The source keeps nothing from before a registration, and nothing beyond its log can be waited for safely. */
    private Group requireHeld(Group extract) {
        Registration registration = new Registration(site.home(), extract);
        if (!registration.exists()) {
            return extract;
        }
        Csn start = registration.header().after();
        Instant registered = extract.get(Group.REGISTERED).orElse(Instant.EPOCH).truncatedTo(ChronoUnit.SECONDS);
        Optional<Csn> after = extract.get(Group.BEGIN_AFTER);
        if (after.filter(start::isAfter).isPresent()
                || extract.get(Group.BEGIN_TIME).filter(registered::isAfter).isPresent()) {
            throw badPosition(
                    "The source keeps its log for " + extract + " only from its registration, at CSN " + start + " and "
                            + registered + ".",
                    "Begin there or later. For a load, register the Extract before the load starts.");
        }
        if (after.isPresent() && after.get().isAfter(start)) {
            Csn end = withSource(
                    extract, source -> source.logState(extract.databaseName()).end());
            if (after.get().isAfter(end)) {
                throw badPosition(
                        "The source's log ends at CSN " + end + ", before " + after.get() + ".",
                        "Check the number, and that it comes from this database.");
            }
        }
        return extract;
    }

    private static ProblemException badPosition(String what, String remedy) {
        return new Problem("BAD_POSITION", what, remedy).stop();
    }

    private <T> T withSource(Group extract, Function<Source, T> work) {
        try (Source source = site.source(extract, loginOf(extract), closing)) {
            return work.apply(source);
        }
    }

    private static Alias loginOf(Group extract) {
        return extract.get(Group.LOGIN)
                .orElseThrow(() -> Runs.wrongState(
                        extract + " is not registered.",
                        "Run DBLOGIN, and REGISTER EXTRACT " + extract.name() + " DATABASE."));
    }

    /**
     * Makes the source keep the changes from now on: of the tables in the group's parameter file, or while there is none,
     * of those that have {@code TRANDATA}. It waits for the transactions that are running.
     */
    public List<Message> register(String name, Alias login) {
        site.url(login);
        Optional<Group> existing = files.namesake(Group.Kind.EXTRACT, Labels.group(name));
        Group group = existing.orElseGet(() ->
                files.add(Group.create(Group.Kind.EXTRACT, Labels.group(name)).with(Group.DRAFT, true)));
        if (group.kind() != Group.Kind.EXTRACT) {
            return List.of(Message.info(group + " reads no log, and needs no registration."));
        }
        return runs.whileStopped(group, stopped -> {
            if (new Registration(site.home(), stopped).exists()) {
                throw new Problem(
                                Problem.ALREADY_EXISTS,
                                stopped + " is already registered.",
                                "To begin anew, run UNREGISTER EXTRACT " + stopped.name() + " first.")
                        .stop();
            }
            try {
                return register(stopped, login);
            } catch (ProblemException e) {
                undoRegistration(files.current(stopped), e);
                throw e;
            }
        });
    }

    private List<Message> register(Group extract, Alias login) {
        List<Message> answer = new ArrayList<>();
        TableSelection selection = firstSelection(extract, login);
        try (Source source = site.source(extract, login, closing)) {
            Findings findings = new Findings();
            source.check(extract.databaseName(), selection, findings);
            if (!findings.problems().isEmpty()) {
                throw new ProblemException(findings.problems(), null);
            }
            // Stored first, so that whatever a crash leaves on the source can be found again.
            files.update(
                    extract, now -> now.with(Group.LOGIN, Optional.of(login)).with(Group.BOOKMARK, Optional.empty()));
            Csn start = new Registration(site.home(), extract)
                    .make(source, selection, line -> answer.add(site.announce(Message.info(line))))
                    .start();
            requireHeld(files.current(extract));
            findings.warnings().forEach(warning -> answer.add(Message.warning(warning)));
            answer.add(site.announce(Message.info(
                    "OGG-25355",
                    "Created replication slot '" + extract.databaseName() + "' for " + extract + " in database '"
                            + source.identity().container() + "'.")));
            answer.add(site.announce(Message.info(
                    "OGG-02003",
                    extract + " successfully registered with database at SCN " + Long.toUnsignedString(start.number())
                            + ".")));
            return answer;
        }
    }

    private TableSelection firstSelection(Group extract, Alias login) {
        ParameterFiles parameters = site.home().parameters();
        if (parameters.exists(ParameterFiles.nameOf(extract.name()))) {
            return parameters.extract(extract.name()).settings().tables();
        }
        try (Upkeep source = site.upkeep(extract, login, closing)) {
            return new TableSelection(
                    source.logging(TableSelection.ALL).stream()
                            .filter(Upkeep.Logging::added)
                            .map(table -> TablePattern.exact(table.table()))
                            .toList(),
                    List.of());
        }
    }

    private void undoRegistration(Group extract, ProblemException why) {
        try {
            extract.get(Group.LOGIN).ifPresent(login -> withdraw(site, extract, login, closing));
            if (extract.get(Group.DRAFT)) {
                runs.forget(extract);
            }
        } catch (ProblemException e) {
            site.announce(Message.warning("The failed registration of " + extract
                    + " could not be undone. Run UNREGISTER EXTRACT " + extract.name() + "."));
            why.addSuppressed(e);
        }
    }

    /** The source gives up the log that it kept for the group. */
    public List<Message> unregister(String name) {
        Group group = files.namesake(Group.Kind.EXTRACT, name)
                .filter(each -> each.kind() == Group.Kind.EXTRACT)
                .orElseThrow(() -> Labels.missing("registered Extract", name, List.of()));
        return runs.whileStopped(group, stopped -> {
            Message done = withdraw(site, stopped, loginOf(stopped), closing);
            // No later registration could begin there.
            files.update(
                    stopped,
                    now -> now.with(Group.BEGIN_AFTER, Optional.empty()).with(Group.BEGIN_TIME, Optional.empty()));
            if (stopped.get(Group.DRAFT)) {
                runs.forget(stopped);
            }
            return List.of(done);
        });
    }

    static Message withdraw(Site site, Group extract, Alias login, StopSignal closing) {
        try (Source source = site.source(extract, login, closing)) {
            new Registration(site.home(), extract).withdraw(source, line -> site.announce(Message.info(line)));
        }
        site.home().groups().set(extract, Group.LOGIN, Optional.empty());
        return site.announce(Message.info("OGG-01750", extract + " successfully unregistered from database."));
    }

    /** {@code ADD} and {@code ALTER} of an {@code EXTTRAIL} or {@code RMTTRAIL}. It takes effect at the group's next start. */
    public void bind(Group extract, Binding binding) {
        if (!extract.kind().isExtract() || (binding.remote() && extract.kind() != Group.Kind.PUMP)) {
            throw Runs.wrongState(
                    extract + " cannot write that trail.",
                    "Only a pump writes a remote trail. An Extract writes a local one, which a pump or a path ships.");
        }
        if (!binding.remote() && binding.trail().equals(extract.get(Group.INPUT))) {
            throw Runs.wrongState(extract + " reads trail " + binding.trail() + ".", "Give it another to write.");
        }
        files.update(
                extract,
                now -> now.with(
                        Group.OUTPUTS,
                        Stream.concat(others(now, binding), Stream.of(binding)).toList()));
    }

    /** {@code DELETE EXTTRAIL} and {@code DELETE RMTTRAIL}. The files stay. */
    public void unbind(Group extract, Binding binding) {
        runs.whileStopped(
                extract,
                stopped -> files.set(
                        stopped, Group.OUTPUTS, others(stopped, binding).toList()));
    }

    private static Stream<Binding> others(Group group, Binding binding) {
        return group.get(Group.OUTPUTS).stream()
                .filter(other ->
                        other.remote() != binding.remote() || !other.trail().equals(binding.trail()));
    }

    /** Asks the source, whether or not the Extract runs. */
    public SourceState sourceState(Group extract) {
        Group now = files.current(extract);
        Csn startup = new Registration(site.home(), now).header().after();
        try (Upkeep source = site.upkeep(now, loginOf(now), closing)) {
            return new SourceState(
                    startup, withSource(now, each -> each.logState(now.databaseName())), source.openTransactions());
        }
    }
}
