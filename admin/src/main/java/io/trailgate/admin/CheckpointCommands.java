package io.trailgate.admin;

import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import io.trailgate.core.TableName;
import io.trailgate.core.Units;
import io.trailgate.core.connector.Upkeep;
import io.trailgate.deployment.home.Group;
import io.trailgate.deployment.home.Labels;
import io.trailgate.language.command.Command;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
/** A target's checkpoint tables. */
final class CheckpointCommands {
    static final Map<String, Consumer<Job>> ALL = Map.of(
            "ADD CHECKPOINTTABLE", CheckpointCommands::add,
            "INFO CHECKPOINTTABLE", CheckpointCommands::info,
            "CLEANUP CHECKPOINTTABLE", CheckpointCommands::cleanUp,
            "DELETE CHECKPOINTTABLE", CheckpointCommands::delete);

    private CheckpointCommands() {}

    /** The one that the clause names, or else {@code GLOBALS}. */
    private static TableName table(Job job) {
        return Clauses.table(job, Command.SUBJECT).or(() -> Optional.ofNullable(job.home().parameters().globals().checkpointTable()))
                .orElseThrow(() -> job.command().lacks("a table, here or as CHECKPOINTTABLE in GLOBALS"));
    }

    /** The keys of its rows. It must exist. */
    static List<String> keys(Upkeep database, TableName table) {
        Map<TableName, List<String>> tables = database.checkpointTables();
        return Optional.ofNullable(tables.get(table)).orElseThrow(() -> Labels.missing("checkpoint table", table.toString(), tables.keySet().stream().map(TableName::toString).toList()));
    }

    private static List<Group> replicats(Job job) { return job.groups().all(kind -> kind == Group.Kind.REPLICAT); }

    private static Optional<Group> owner(Job job, String key) {
        return replicats(job).stream().filter(group -> group.databaseName().equals(key)).findFirst();
    }

    private static void add(Job job) {
        TableName table = table(job);
        job.inDatabase(database -> database.addCheckpointTable(table));
        job.line("Successfully created checkpoint table " + table + ".");
    }

    private static void info(Job job) {
        TableName table = table(job);
        job.inDatabase(database -> {
            List<String> keys = keys(database, table);
            job.line("Checkpoint table " + table + " has " + Units.count(keys.size(), "row") + ".");
            keys.forEach(key -> job.line("  " + key + "  " + owner(job, key).map(Group::toString).orElse("no Replicat of this deployment")));
        });
    }

    /** A row that is unknown here may be another deployment's, so each is deleted only by name. */
    private static void cleanUp(Job job) {
        TableName table = table(job);
        job.inDatabase(database -> {
            List<String> keys = keys(database, table);
            List<String> strays = keys.stream().filter(key -> owner(job, key).isEmpty()).toList();
            String key = job.command().text("KEY").orElse(null);
            if (key == null && !strays.isEmpty()) {
                throw Command.bad("These rows belong to no Replicat here, but may to one of another deployment: " + Text.list(strays) + ".", "Name a row whose Replicat is gone with KEY.");
            }
            if (key != null) {
                owner(job, key).ifPresent(group -> { throw inUse(group, "that row"); });
                if (!keys.contains(key)) {
                    throw Labels.missing("checkpoint row", key, strays);
                }
                database.deleteCheckpoint(table, key);
            }
            job.line("Successfully cleaned checkpoint table " + table + ".");
        });
    }

    private static void delete(Job job) {
        TableName table = table(job);
        job.inDatabase(database -> {
            List<String> keys = keys(database, table);
            for (Group replicat : replicats(job)) {
                // One that has never run has no row yet, and no known database.
                boolean willUse = replicat.get(Group.LOGIN).isEmpty() && replicat.get(Group.CHECKPOINT_TABLE).equals(Optional.of(table));
                if (willUse || keys.contains(replicat.databaseName())) {
                    throw inUse(replicat, "checkpoint table " + table);
                }
            }
            database.dropCheckpointTable(table);
        });
        job.line("Successfully deleted checkpoint table " + table + ".");
    }

    private static ProblemException inUse(Group replicat, String what) {
        return new Problem(Problem.WRONG_STATE, replicat + " uses " + what + ".", "Delete that group first.").stop();
    }
}
