package io.trailgate.deployment.work;

import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import io.trailgate.core.TableDefinition;
import io.trailgate.core.settings.Alias;
import io.trailgate.core.settings.ExtractSettings;
import io.trailgate.core.settings.Output;
import io.trailgate.core.settings.TableSelection;
import io.trailgate.deployment.home.Binding;
import io.trailgate.deployment.home.Group;
import io.trailgate.deployment.home.ParameterFiles;
import io.trailgate.language.Parsed;
import io.trailgate.mapping.Unmatched;
import io.trailgate.trail.TrailHeader;
import java.util.List;
import java.util.Optional;

/** An Extract's parameters, once they are known to agree with the group. */
record ExtractPlan(Group group, ExtractSettings settings, List<String> notices) {
    static ExtractPlan read(Site site, Group group) {
        Parsed<ExtractSettings> parsed = site.home().parameters().extract(group.name());
        ExtractPlan plan = new ExtractPlan(group, parsed.settings(), parsed.notices());
        plan.checkKind();
        if (group.kind() != Group.Kind.LOAD) {
            plan.checkBindings();
        }
        return plan;
    }

    private void checkKind() {
        if (group.kind() != Group.Kind.LOAD
                && (settings.sourceIsTable() || !settings.restrictions().isEmpty())) {
            throw mismatch(
                    "has SOURCEISTABLE or SQLPREDICATE, but the group is no load",
                    "Remove that, or add the group with SOURCEISTABLE.");
        }
        if (group.kind() != Group.Kind.PUMP
                && settings.outputs().stream().anyMatch(output -> output.remote() != null)) {
            throw mismatch(
                    "writes a remote trail, which only a pump can",
                    "Write a local trail, and ship it with a pump or a distribution path.");
        }
    }

    private void checkBindings() {
        settings.outputs().forEach(this::binding);
        for (Binding binding : group.get(Group.OUTPUTS)) {
            if (settings.outputs().stream().noneMatch(output -> matches(binding, output))) {
                throw mismatch(
                        "does not name the group's trail " + binding.trail(),
                        "Name it, or run DELETE " + keyword(binding.remote()) + " " + binding.trail() + ".");
            }
        }
    }

    Binding binding(Output output) {
        String keyword = keyword(output.remote() != null);
        return group.get(Group.OUTPUTS).stream()
                .filter(binding -> matches(binding, output))
                .findFirst()
                .orElseThrow(() -> mismatch(
                        "says " + keyword + " " + output.trail() + ", which is not a trail of the group",
                        "Correct it, or run ADD " + keyword + " " + output.trail() + ", EXTRACT " + group.name()
                                + "."));
    }

    private static boolean matches(Binding binding, Output output) {
        return binding.trail().equals(output.trail()) && binding.remote() == (output.remote() != null);
    }

    private static String keyword(boolean remote) {
        return remote ? "RMTTRAIL" : "EXTTRAIL";
    }

    Alias login() {
        return Optional.ofNullable(settings.alias())
                .orElseThrow(() -> mismatch("has no USERIDALIAS", "Add a line for it."));
    }

    /** A pattern that selects nothing is most likely mistyped. */
    void requireMatches(List<TableDefinition> tables) {
        List<Problem> unmatched = Unmatched.patterns(settings.tables().included(), tables);
        if (!unmatched.isEmpty()) {
            throw new ProblemException(unmatched, null);
        }
    }

    List<TrailHeader.Coverage> share(Output output, List<TrailHeader.Coverage> tables) {
        TableSelection selection = settings.tablesOf(output);
        return tables.stream()
                .filter(each ->
                        selection.selects(each.table().name(), each.table().ancestors()))
                .toList();
    }

    ProblemException mismatch(String what, String remedy) {
        return ParameterFiles.mismatch(group.name(), what, remedy);
    }
}
