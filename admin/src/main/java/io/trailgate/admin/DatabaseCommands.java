package io.trailgate.admin;

import io.trailgate.core.Csn;
import io.trailgate.core.Problem;
import io.trailgate.core.TableDefinition;
import io.trailgate.core.TableName;
import io.trailgate.core.Units;
import io.trailgate.core.connector.Upkeep;
import io.trailgate.core.settings.TableSelection;
import io.trailgate.deployment.home.Message;
import io.trailgate.language.Names;
import io.trailgate.language.command.Command;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Prepares a source's tables and log, and tells a target what another tool has loaded. */
final class DatabaseCommands {
    static final Map<String, Consumer<Job>> ALL = Map.ofEntries(
            Map.entry("LIST TABLES", DatabaseCommands::list),
            Map.entry("ADD TRANDATA", DatabaseCommands::addLogging),
            Map.entry("INFO TRANDATA", job -> logging(job, Upkeep::logging)),
            Map.entry("DELETE TRANDATA", job -> logging(job, Upkeep::removeLogging)),
            Map.entry("ADD SCHEMATRANDATA", DatabaseCommands::addSchemaLogging),
            Map.entry("INFO SCHEMATRANDATA", job -> logging(job, Upkeep::logging)),
            Map.entry("DELETE SCHEMATRANDATA", job -> logging(job, Upkeep::removeLogging)),
            Map.entry("REGISTER EXTRACT", DatabaseCommands::register),
            Map.entry("UNREGISTER EXTRACT", DatabaseCommands::unregister),
            Map.entry(
                    "SET INSTANTIATION",
                    job -> instantiation(job, Csn.ofUser(job.command().required("CSN")))),
            Map.entry("CLEAR INSTANTIATION", job -> instantiation(job, null)));

    private DatabaseCommands() {}

    /** The name may begin with the database of the login, as it does with a PDB. */
    private static TableSelection selection(Command command, Upkeep database) {
        String text = command.list(Command.SUBJECT).orElse("*");
        boolean schema = text.equals("*") || command.noun().equals("SCHEMATRANDATA");
        String container =
                "(?i)^" + Pattern.quote(database.identity().container()) + "\\.(?=([^.,\"]++|\"[^\"]*+\")\\.)";
        return new TableSelection(
                Names.tables(command.syntax().name(), (schema ? text + ".*" : text).replaceFirst(container, "")),
                List.of());
    }

    private static void list(Job job) {
        job.inDatabase(database -> {
            List<TableDefinition> tables = database.tables(selection(job.command(), database));
            tables.forEach(table -> job.line(table.name().toString()));
            job.line("\nFound " + Units.count(tables.size(), "table") + " matching list criteria.");
        });
    }

    private static void addLogging(Job job) {
        job.command().oneOf("ALLCOLS", "KEYCOLSONLY");
        logging(
                job,
                (database, tables) -> database.addLogging(tables, job.command().has("ALLCOLS")));
    }

    private static void addSchemaLogging(Job job) {
        addLogging(job);
        String schema = " on schema " + job.command().subject() + ".";
        job.reply()
                .say(Message.info(
                        "OGG-01788",
                        "SCHEMATRANDATA has been added" + schema + " Run it again for tables created later."));
        job.reply()
                .say(
                        job.command().has("ALLCOLS")
                                ? Message.info("OGG-01977", "All columns are logged" + schema)
                                : Message.info("OGG-01976", "Key columns are logged" + schema));
    }

    private static void logging(Job job, BiFunction<Upkeep, TableSelection, List<Upkeep.Logging>> work) {
        job.inDatabase(database -> {
            TableSelection selection = selection(job.command(), database);
            if (database.tables(selection).isEmpty()) {
                throw new Problem(
                                Problem.NOT_FOUND,
                                "No table matches " + Text.list(selection.included()) + ".",
                                "LIST TABLES shows those of this database.")
                        .stop();
            }
            List<Upkeep.Logging> tables = work.apply(database, selection);
            for (Upkeep.Logging table : tables) {
                job.line("Logging of supplemental log data is " + (table.added() ? "enabled" : "disabled")
                        + " for table " + table.table()
                        + (table.was().equals(table.now())
                                ? " with REPLICA IDENTITY set to "
                                : ". REPLICA IDENTITY was " + table.was() + " and is changed to ")
                        + table.now());
            }
            if (job.command().syntax().name().equals("INFO SCHEMATRANDATA")) {
                job.line("Schema " + job.command().subject() + " has "
                        + tables.stream().filter(Upkeep.Logging::added).count()
                        + " prepared tables for instantiation.");
            }
        });
    }

    private static void register(Job job) {
        requireNamedDatabase(job);
        job.reply().say(job.deployment().extracts().register(job.command().subject(), job.login()));
    }

    private static void unregister(Job job) {
        requireNamedDatabase(job);
        job.reply().say(job.deployment().extracts().unregister(job.command().subject()));
    }

    private static void requireNamedDatabase(Job job) {
        job.command()
                .text("DATABASE")
                .ifPresent(name -> job.inDatabase(database -> {
                    String actual = database.identity().container();
                    if (!actual.equalsIgnoreCase(name)) {
                        throw Command.bad(
                                "The DBLOGIN is to database " + actual + ", not " + name + ".",
                                "Log into that database first.");
                    }
                }));
    }

    private static void instantiation(Job job, @Nullable Csn csn) {
        TableName table =
                Clauses.table(job, "FOR").orElseThrow(() -> job.command().lacks("FOR"));
        job.inDatabase(database -> database.setInstantiation(table, csn));
        job.info("The instantiation CSN of " + table + " is " + (csn == null ? "cleared" : csn) + ".");
    }
}
