package io.trailgate.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import io.trailgate.core.Units;
import io.trailgate.core.settings.TablePattern;
import io.trailgate.core.settings.TableSelection;
import io.trailgate.deployment.pipeline.Verification;
import io.trailgate.engine.verify.Verdict;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "verify", description = "Compares two quiet databases, and shows which tables and keys differ.")
final class VerifyCommand implements Callable<Integer> {
    private final Context context;

    @Mixin
    private PairOptions pair = new PairOptions();

    @Option(names = "--json", description = "Print JSON.")
    private boolean asJson;

    VerifyCommand(Context context) {
        this.context = context;
    }

    @Override
    public Integer call() {
        TableSelection selection = new TableSelection(
                pair.tables().isEmpty() ? List.of(TablePattern.ALL) : pair.tables(), pair.excluded());
        List<Verdict> verdicts = pair.withLogins(
                context,
                (source, target) -> Verification.run(
                        context.databases(), source, target, selection, pair.renames(), pair.jobs(), context.stop()));
        if (asJson) {
            Json.print(context.out(), json -> write(json, verdicts));
        } else {
            print(context.out(), verdicts);
        }
        return statusOf(verdicts);
    }

    static int statusOf(List<Verdict> verdicts) {
        return verdicts.stream().allMatch(Verdict::equal) ? Main.DONE : Main.FAILED;
    }

    static void print(PrintStream out, List<Verdict> verdicts) {
        for (Verdict verdict : verdicts) {
            if (verdict.equal()) {
                out.println("equal    " + verdict.table() + ": " + Units.count(verdict.sourceRows(), "row"));
            } else if (!verdict.obstacle().isEmpty()) {
                out.println("DIFFERS  " + verdict.table() + ": " + verdict.obstacle());
            } else {
                printDifferences(out, verdict);
            }
        }
        long differing = verdicts.stream().filter(verdict -> !verdict.equal()).count();
        String tables = Units.count(verdicts.size(), "table");
        out.println(
                differing == 0
                        ? "No differences in " + tables + " and "
                                + Units.count(
                                        verdicts.stream()
                                                .mapToLong(Verdict::sourceRows)
                                                .sum(),
                                        "row") + "."
                        : "Differences in " + differing + " of " + tables + ".");
    }

    private static void printDifferences(PrintStream out, Verdict verdict) {
        out.println("DIFFERS  " + verdict.table() + ": in " + (verdict.exhaustive() ? "" : "at least ")
                + Units.count(verdict.differing(), "row") + "; the source has " + Units.count(verdict.sourceRows())
                + ", the target " + Units.count(verdict.targetRows()));
        for (Verdict.Difference difference : verdict.examples()) {
            String how = switch (difference.kind()) {
                case MISSING -> "missing on the target";
                case EXTRA -> "only on the target";
                case CHANGED -> "other values";
            };
            out.printf("           %-23s%s%n", how, difference.key());
        }
    }

    private static void write(JsonGenerator json, List<Verdict> verdicts) throws IOException {
        json.writeBooleanField("equal", statusOf(verdicts) == Main.DONE);
        json.writeArrayFieldStart("tables");
        for (Verdict verdict : verdicts) {
            Json.object(json, table -> write(table, verdict));
        }
        json.writeEndArray();
    }

    private static void write(JsonGenerator json, Verdict verdict) throws IOException {
        json.writeStringField("table", verdict.table().toString());
        json.writeBooleanField("equal", verdict.equal());
        json.writeStringField("obstacle", verdict.obstacle());
        json.writeNumberField("sourceRows", verdict.sourceRows());
        json.writeNumberField("targetRows", verdict.targetRows());
        json.writeNumberField("differingRows", verdict.differing());
        json.writeBooleanField("exhaustive", verdict.exhaustive());
        json.writeArrayFieldStart("examples");
        for (Verdict.Difference difference : verdict.examples()) {
            Json.object(json, example -> {
                example.writeStringField("kind", difference.kind().name());
                example.writeStringField("key", difference.key());
            });
        }
        json.writeEndArray();
    }
}
