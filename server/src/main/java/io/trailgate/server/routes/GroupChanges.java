package io.trailgate.server.routes;

import io.trailgate.core.Folders;
import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import io.trailgate.deployment.Deployment;
import io.trailgate.deployment.GroupInfo;
import io.trailgate.deployment.Groups;
import io.trailgate.deployment.home.Begin;
import io.trailgate.deployment.home.Binding;
import io.trailgate.deployment.home.Group;
import io.trailgate.deployment.home.Message;
import io.trailgate.deployment.home.ParameterFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Carries out a {@link GroupPlan}, and deletes groups. */
final class GroupChanges {
    private final Deployment deployment;
    private final Groups groups;
    private final ParameterFiles files;
    private final List<Message> messages = new ArrayList<>();

    /** One for each call. */
    GroupChanges(Deployment deployment) {
        this.deployment = deployment;
        groups = deployment.groups();
        files = deployment.home().parameters();
    }

    /** All or nothing. The group comes first, since that claims its name and so its file. */
    List<Message> create(String name, GroupPlan plan) {
        String file = ParameterFiles.nameOf(name);
        Optional<String> oldText = files.exists(file) ? Optional.of(files.read(file)) : Optional.empty();
        Optional<Group> draft =
                deployment.home().groups().namesake(Group.Kind.EXTRACT, name).filter(group -> group.get(Group.DRAFT));
        Group group = add(name, plan);
        try {
            groups.alter(group, plan.settings());
            write(group, plan);
            plan.outputs().ifPresent(outputs -> bind(group, outputs));
            messages.add(deployment.announce(Message.info(group + " added.")));
            if (group.kind() == Group.Kind.EXTRACT && group.get(Group.LOGIN).isEmpty()) {
                messages.addAll(deployment
                        .extracts()
                        .register(
                                name,
                                plan.login()
                                        .orElseThrow(() -> new Problem(
                                                        "BAD_BODY",
                                                        "No login is named for " + group + ".",
                                                        "Give credentials, or a config with USERIDALIAS.")
                                                .stop())));
            }
            if (plan.running().orElse(false)) {
                messages.addAll(groups.start(current(group)));
            }
            return messages;
        } catch (ProblemException e) {
            List<Problem> problems = new ArrayList<>(e.problems());
            try {
                undo(group, draft);
                if (plan.config().isPresent()) {
                    oldText.ifPresentOrElse(text -> files.write(file, text), () -> Folders.delete(files.path(file)));
                }
            } catch (ProblemException kept) {
                problems.addAll(kept.problems());
            }
            throw new ProblemException(problems, e);
        }
    }

    private Group add(String name, GroupPlan plan) {
        return switch (plan.kind()) {
            case LOAD -> deployment.extracts().addLoad(name);
            case PUMP -> deployment.extracts().addPump(name, plan.input(), plan.begin());
            case REPLICAT ->
                deployment
                        .replicats()
                        .add(name, plan.input(), plan.checkpointTable().orElse(null), plan.begin());
            default ->
                deployment.extracts().addCapture(name, Objects.requireNonNullElse(plan.begin(), new Begin.Now()));
        };
    }

    private void undo(Group group, Optional<Group> draft) {
        if (hasWorked(group)) {
            // Without its checkpoint, the same POST would repeat or leave out transactions.
            throw new Problem(
                            "NOT_REMOVED",
                            group + " was kept, since it had begun its work.",
                            "Mend it with PATCH, and start it.")
                    .stop();
        }
        if (draft.isPresent()) {
            groups.alter(group, now -> draft.get()); // it was registered before this call, and stays so
        } else {
            groups.delete(group, false);
        }
    }

    private boolean hasWorked(Group group) {
        GroupInfo info = groups.info(group);
        return info.records() > 0
                || (group.kind() == Group.Kind.REPLICAT
                        && deployment.replicats().checkpoint(group).isPresent())
                || (groups.latestRun(group).isPresent()
                        && info.outputs().stream()
                                .anyMatch(output -> output.end().offset() > 0));
    }

    /** A stop comes first and a start last, so that one call can change a group and run it again. */
    List<Message> change(Group group, GroupPlan plan, boolean rollOver) {
        if (plan.running().equals(Optional.of(false))) {
            messages.addAll(groups.stop(group));
        }
        Begin begin = plan.begin();
        if (begin != null) {
            messages.addAll(
                    group.kind() == Group.Kind.REPLICAT
                            ? deployment.replicats().position(group, begin, false)
                            : deployment.extracts().position(group, begin));
        }
        plan.outputs().ifPresent(outputs -> bind(current(group), outputs));
        write(group, plan);
        groups.alter(group, plan.settings());
        if (rollOver && groups.info(group).state().isUp()) {
            deployment.requests().rollOver(group);
        } else if (rollOver) {
            groups.alter(group, now -> now.with(Group.ROLL_OVER, true));
        }
        if (plan.running().orElse(false)) {
            messages.addAll(groups.start(current(group)));
        }
        return messages;
    }

    List<Message> delete(Group group) {
        if (groups.info(group).state().isUp()) {
            messages.addAll(groups.stop(group));
        }
        messages.addAll(groups.delete(group, false));
        return messages;
    }

    private void write(Group group, GroupPlan plan) {
        plan.config().ifPresent(text -> {
            files.write(ParameterFiles.nameOf(group.name()), text);
            messages.add(FileRoutes.saved(ParameterFiles.nameOf(group.name())));
            plan.notices().forEach(notice -> messages.add(Message.info(notice)));
        });
    }

    private void bind(Group extract, List<Binding> outputs) {
        extract.get(Group.OUTPUTS).stream()
                .filter(old ->
                        outputs.stream().noneMatch(output -> output.trail().equals(old.trail())))
                .forEach(old -> deployment.extracts().unbind(extract, old));
        outputs.forEach(output -> deployment.extracts().bind(extract, output));
    }

    private Group current(Group group) {
        return deployment.home().groups().current(group);
    }
}
