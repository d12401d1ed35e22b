package io.trailgate.server.routes;

import static io.trailgate.admin.Role.ADMINISTRATOR;
import static io.trailgate.admin.Role.USER;

import io.trailgate.admin.LoginTables;
import io.trailgate.core.Problem;
import io.trailgate.core.TableDefinition;
import io.trailgate.core.TableName;
import io.trailgate.core.connector.Upkeep;
import io.trailgate.core.settings.Alias;
import io.trailgate.core.settings.TableSelection;
import io.trailgate.deployment.Deployment;
import io.trailgate.deployment.home.Labels;
import io.trailgate.server.http.Body;
import io.trailgate.server.http.Json;
import io.trailgate.server.http.Reply;
import io.trailgate.server.http.Request;
import io.trailgate.server.http.RouteTable;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** {@code connections}: work in the database of a credential. Each is named {@code domain.alias}. */
final class ConnectionRoutes {
    private static final String ONE = "connections/{name}";
    private static final String HEARTBEAT = ONE + "/tables/heartbeat";
    private static final String HEARTBEAT_FIELDS =
            "frequency retentionTime purgeFrequency targetOnly partitioned upgrade";

    /** Beside the first two, they choose among Oracle's log groups, and Trailgate always logs what they would add. */
    private static final String LOGGING = "operation allColumns schedulingColumns prepareCsnMode ";

    private final Deployment deployment;

    ConnectionRoutes(Deployment deployment) {
        this.deployment = deployment;
    }

    void addTo(RouteTable table) {
        table.get(
                "connections",
                USER,
                "Lists the connections, one for each credential.",
                request -> request.names(deployment.home().credentials().all().keySet().stream()
                        .map(alias -> alias.domain() + "." + alias.name())
                        .toList()));
        table.get(
                ONE,
                USER,
                "A connection.",
                request -> Reply.of("ogg:connection", "credentials", Views.alias(alias(request))));
        table.post(ONE, ADMINISTRATOR, "Confirms the connection that a credential has.", "credentials", request -> {
            request.get("credentials")
                    .refuseIf(
                            !request.get("credentials").alias().equals(alias(request)),
                            "Name the connection domain.alias.");
            return Reply.created("Connection " + request.name() + " is ready.");
        });
        table.post(
                ONE + "/trandata/schema",
                ADMINISTRATOR,
                "Adds, shows or deletes a schema's logging.",
                LOGGING + "schemaName nonvalidatedKeysAllowed",
                inDatabase((request, database) -> logging(
                        request,
                        database,
                        LoginTables.read(
                                database,
                                "The schema name",
                                request.get("schemaName").text() + ".*"))));
        table.post(
                ONE + "/trandata/table",
                ADMINISTRATOR,
                "Adds, shows or deletes a table's logging.",
                LOGGING + "tableName primaryKey",
                inDatabase((request, database) -> logging(
                        request,
                        database,
                        LoginTables.read(
                                database,
                                "The table name",
                                request.get("tableName").text()))));
        table.post(
                ONE + "/tables/checkpoint",
                ADMINISTRATOR,
                "Adds, shows or deletes a checkpoint table.",
                "operation name",
                inDatabase(ConnectionRoutes::checkpointTable));
        table.get(HEARTBEAT, USER, "The heartbeats' settings.", inDatabase((request, database) -> {
            Upkeep.Heartbeats now = heartbeats(database);
            return Reply.of(
                    "ogg:tablesHeartbeat",
                    "frequency",
                    now.frequency(),
                    "retentionTime",
                    now.retention().toDays(),
                    "purgeFrequency",
                    now.purgeFrequency().toDays(),
                    "targetOnly",
                    now.targetOnly());
        }));
        table.post(
                HEARTBEAT,
                ADMINISTRATOR,
                "Adds the heartbeat tables.",
                HEARTBEAT_FIELDS,
                inDatabase((request, database) -> {
                    if (database.heartbeats().isPresent()) {
                        throw new Problem(
                                        Problem.ALREADY_EXISTS,
                                        "The database has heartbeat tables.",
                                        "Change them with PATCH.")
                                .stop();
                    }
                    return Reply.created(setHeartbeats(request, database, Upkeep.Heartbeats.DEFAULT));
                }));
        table.patch(
                HEARTBEAT,
                ADMINISTRATOR,
                "Changes the heartbeats' settings.",
                HEARTBEAT_FIELDS,
                inDatabase((request, database) -> Reply.done(setHeartbeats(request, database, heartbeats(database)))));
        table.delete(HEARTBEAT, ADMINISTRATOR, "Drops the heartbeat tables.", inDatabase((request, database) -> {
            heartbeats(database);
            database.dropHeartbeats();
            return Reply.done("Heartbeat tables dropped.");
        }));
        table.get(
                HEARTBEAT + "/{group}",
                USER,
                "A group's latest heartbeats.",
                inDatabase((request, database) -> samples(database, request.part("group")::equalsIgnoreCase)));
        table.get(
                ONE + "/tables/heartbeatData",
                USER,
                "The latest heartbeats.",
                inDatabase((request, database) -> samples(database, group -> true)));
        table.get(
                ONE + "/activeTransactions",
                USER,
                "The log's end, and the transactions that are open.",
                inDatabase((request, database) -> transactions(database)));
        table.get(
                ONE + "/databases",
                USER,
                "Lists the connection's database.",
                inDatabase((request, database) ->
                        request.names(List.of(database.identity().container()))));
        table.get(
                ONE + "/databases/{database}",
                USER,
                "Lists the schemas.",
                inDatabase((request, database) -> request.names(tables(request, database)
                        .map(each -> each.name().schema())
                        .distinct()
                        .toList())));
        table.get(
                ONE + "/databases/{database}/{schema}",
                USER,
                "Lists a schema's tables.",
                inDatabase((request, database) -> request.names(tables(request, database)
                        .map(TableDefinition::name)
                        .filter(name -> name.schema().equals(request.part("schema")))
                        .map(TableName::name)
                        .toList())));
        table.get(
                ONE + "/databases/{database}/{schema}/{table}",
                USER,
                "A table's columns.",
                inDatabase((request, database) -> Reply.of(
                        "ogg:tableDetails",
                        "columns",
                        named(request, database).columns().stream()
                                .map(column -> Json.of(
                                        "name", column.name(), "type", column.nativeType(), "key", column.key()))
                                .toList())));
        table.post(
                ONE + "/databases/{database}/{schema}/{table}/instantiationCsn",
                ADMINISTRATOR,
                "Sets or clears the CSN at which a table was loaded.",
                "command csn source",
                inDatabase(ConnectionRoutes::instantiate));
    }

    private Alias alias(Request request) {
        String[] parts = request.name().split("\\.", 2);
        Alias alias = parts.length == 2 ? new Alias(parts[0], parts[1]) : Alias.of(parts[0]);
        deployment.home().credentials().get(alias);
        return alias;
    }

    private Function<Request, Reply> inDatabase(BiFunction<Request, Upkeep, Reply> work) {
        return request -> {
            try (Upkeep database = deployment.login(alias(request))) {
                return work.apply(request, database);
            }
        };
    }

    private static Reply logging(Request request, Upkeep database, TableSelection tables) {
        String operation = request.get("operation").word("add", "info", "delete");
        List<Upkeep.Logging> found = switch (operation) {
            case "add" -> database.addLogging(tables, request.get("allColumns").flag(false));
            case "delete" -> database.removeLogging(tables);
            default -> database.logging(tables);
        };
        if (found.isEmpty() && !operation.equals("delete")) {
            throw new Problem(
                            Problem.NOT_FOUND,
                            "No table matches " + tables.included().get(0) + ".",
                            "Check the name, and the credential's database.")
                    .stop();
        }
        return Reply.of(
                "ogg:trandata",
                "tables",
                found.stream()
                        .map(table -> Json.of(
                                "tableName",
                                table.table().toString(),
                                "loggingEnabled",
                                table.added(),
                                "logging",
                                table.now()))
                        .toList());
    }

    private static Reply checkpointTable(Request request, Upkeep database) {
        TableName table = Values.table(request.get("name"));
        String operation = request.get("operation").word("add", "info", "delete");
        if (operation.equals("add")) {
            database.addCheckpointTable(table);
            return Reply.created("Checkpoint table " + table + " added.");
        }
        List<String> streams = Optional.ofNullable(database.checkpointTables().get(table))
                .orElseThrow(() -> Labels.missing("checkpoint table", table.toString(), List.of()));
        if (operation.equals("info")) {
            return Reply.of("ogg:tablesCheckpoint", "name", table.toString(), "streams", streams);
        }
        if (!streams.isEmpty()) {
            throw new Problem(
                            Problem.WRONG_STATE,
                            table + " holds the checkpoints of Replicats.",
                            "Delete those Replicats first.")
                    .stop();
        }
        database.dropCheckpointTable(table);
        return Reply.done("Checkpoint table " + table + " dropped.");
    }

    private static Upkeep.Heartbeats heartbeats(Upkeep database) {
        return database.heartbeats()
                .orElseThrow(
                        () -> new Problem(Problem.NOT_FOUND, "The database has no heartbeat tables.", "Add them first.")
                                .stop());
    }

    private String setHeartbeats(Request request, Upkeep database, Upkeep.Heartbeats old) {
        request.get("partitioned")
                .refuseIf(request.get("partitioned").flag(false), "The history is purged by age. Leave it out.");
        Function<Body, Duration> days = value -> Duration.ofDays(value.number(1, 36_500));
        database.setHeartbeats(
                deployment.home().parameters().globals().schema(),
                new Upkeep.Heartbeats(
                        request.get("frequency")
                                .map(value -> Duration.ofSeconds(value.number(1, 86_400)))
                                .orElse(old.frequency()),
                        request.get("retentionTime").map(days).orElse(old.retention()),
                        request.get("purgeFrequency").map(days).orElse(old.purgeFrequency()),
                        request.get("targetOnly").flag(old.targetOnly())));
        return "The heartbeat tables are set up.";
    }

    private static Reply samples(Upkeep database, Predicate<String> groups) {
        return Reply.of(
                "ogg:heartbeats",
                "heartbeats",
                database.heartbeatSamples().stream()
                        .filter(sample -> groups.test(sample.replicat())
                                || groups.test(sample.heartbeat().extract()))
                        .map(sample -> Json.of(
                                "extract",
                                sample.heartbeat().extract(),
                                "replicat",
                                sample.replicat(),
                                "time",
                                Instant.EPOCH.plus(sample.heartbeat().sourceMicros(), ChronoUnit.MICROS),
                                "lagSeconds",
                                (sample.replicatMicros() - sample.heartbeat().sourceMicros()) / 1e6))
                        .toList());
    }

    private static Reply transactions(Upkeep database) {
        return Reply.of(
                "ogg:activeTransactions",
                "currentScn",
                Json.of("csn", database.currentCsn(), "currentDate", Instant.now()),
                "activeTransactions",
                database.openTransactions().stream()
                        .map(open -> Json.of(
                                "xid",
                                open.xid(),
                                "startTime",
                                open.began(),
                                "userName",
                                open.owner(),
                                "session",
                                open.session(),
                                "prepared",
                                open.prepared()))
                        .toList());
    }

    private static Stream<TableDefinition> tables(Request request, Upkeep database) {
        String own = database.identity().container();
        if (!own.equalsIgnoreCase(request.part("database"))) {
            throw Labels.missing("database", request.part("database"), List.of(own));
        }
        return database.tables(TableSelection.ALL).stream();
    }

    private static TableDefinition named(Request request, Upkeep database) {
        TableName name = new TableName(request.part("schema"), request.part("table"));
        return tables(request, database)
                .filter(table -> table.name().equals(name))
                .findFirst()
                .orElseThrow(() -> Labels.missing("table", name.toString(), List.of()));
    }

    private static Reply instantiate(Request request, Upkeep database) {
        TableName table = named(request, database).name();
        boolean set = request.get("command").choice("set", "clear").equals("set");
        database.setInstantiation(table, set ? Values.csn(request.get("csn")) : null);
        return Reply.done("The instantiation CSN of " + table + " is " + (set ? "set." : "cleared."));
    }
}
