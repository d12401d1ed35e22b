package io.trailgate.cli;

import io.trailgate.core.DatabaseUrl;
import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import io.trailgate.core.connector.Connector;
import io.trailgate.core.settings.TableMap;
import io.trailgate.core.settings.TablePattern;
import io.trailgate.language.Names;
import java.io.Console;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that name two databases and their tables. */
final class PairOptions {
    private static final int MOST_JOBS = 64;

    @Parameters(index = "0", paramLabel = "SOURCE", description = "Such as postgresql://user@host:5432/database")
    private String source = "";

    @Parameters(index = "1", paramLabel = "TARGET", description = "Likewise.")
    private String target = "";

    @Option(
            names = "--tables",
            paramLabel = "LIST",
            description = "The source's tables, such as 'app.*,sales.orders'. Default: all.")
    private List<String> tables = new ArrayList<>();

    @Option(names = "--exclude", paramLabel = "LIST", description = "Tables to leave out.")
    private List<String> excluded = new ArrayList<>();

    @Option(
            names = "--rename-schema",
            paramLabel = "OLD=NEW",
            description = "The source's schema OLD is NEW on the target.")
    private List<String> renames = new ArrayList<>();

    @Option(names = "--jobs", paramLabel = "N", description = "Parallel connections to each database. Default: 4.")
    private int jobs = 4;

    List<TablePattern> tables() {
        return parse("--tables", tables, Names::tables);
    }

    List<TablePattern> excluded() {
        return parse("--exclude", excluded, Names::tables);
    }

    List<TableMap> renames() {
        List<TableMap> maps = parse("--rename-schema", renames, Names::schemaRenames);
        if (maps.stream().map(TableMap::source).distinct().count() < maps.size()) {
            throw new WrongUsage("--rename-schema names one schema twice.");
        }
        return maps;
    }

    int jobs() {
        if (jobs < 1 || jobs > MOST_JOBS) {
            throw new WrongUsage("--jobs takes a number from 1 to " + MOST_JOBS + ".");
        }
        return jobs;
    }

    private static <T> List<T> parse(String option, List<String> texts, BiFunction<String, String, List<T>> parser) {
        return texts.stream()
                .flatMap(text -> WrongUsage.parsing(option, () -> parser.apply(option, text)).stream())
                .toList();
    }

    /** Runs the work on the two URLs. If a login fails for its password and there is someone to ask, asks once. */
    <T> T withLogins(Context context, BiFunction<DatabaseUrl, DatabaseUrl, T> work) {
        List<DatabaseUrl> urls = new ArrayList<>(List.of(url("SOURCE", source), url("TARGET", target)));
        while (true) {
            try {
                return work.apply(urls.get(0), urls.get(1));
            } catch (ProblemException e) {
                List<DatabaseUrl> before = List.copyOf(urls);
                context.console().ifPresent(console -> urls.replaceAll(url -> askIfRefused(console, url, e)));
                if (urls.equals(before)) {
                    throw e;
                }
            }
        }
    }

    private static DatabaseUrl url(String argument, String text) {
        return WrongUsage.parsing(argument, () -> {
            DatabaseUrl url = DatabaseUrl.parse(text);
            Connector.serving(url);
            return url;
        });
    }

    private static DatabaseUrl askIfRefused(Console console, DatabaseUrl url, ProblemException e) {
        boolean refused = e.problems().stream()
                .anyMatch(problem -> problem.code().equals(Problem.BAD_PASSWORD)
                        && problem.what().contains(url + ": "));
        char[] password = refused && !url.options().containsKey(DatabaseUrl.PASSWORD)
                ? console.readPassword("Password for %s: ", url)
                : null;
        return password == null ? url : url.with(DatabaseUrl.PASSWORD, new String(password));
    }
}
