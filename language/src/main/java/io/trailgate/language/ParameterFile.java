package io.trailgate.language;

import io.trailgate.core.ProblemException;
import io.trailgate.core.settings.Alias;
import io.trailgate.core.settings.ExtractSettings;
import io.trailgate.core.settings.Globals;
import io.trailgate.core.settings.NamePattern;
import io.trailgate.core.settings.ReplicatSettings;
import io.trailgate.core.settings.Reporting;
import io.trailgate.core.settings.TableMap;
import io.trailgate.core.settings.TablePattern;
import io.trailgate.core.settings.TableSelection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Reads the parameter file of an Extract or a Replicat. A parameter is honoured or refused, never ignored. */
public final class ParameterFile {
    private static final Pattern TRAIL_NAME = Pattern.compile("[A-Za-z][A-Za-z0-9]");

    private final Tokens tokens;

    /** What each keyword of this kind of file does. */
    private final Map<String, Runnable> parameters = new TreeMap<>();

    private final Map<String, Token> words = new HashMap<>();
    private final List<TablePattern> excluded = new ArrayList<>();
    private TableMap.Truncates truncates = TableMap.Truncates.STOP;

    private ParameterFile(String source, String text, String kind) {
        tokens = new Tokens(source, text);
        takesOneWord(kind);
        takesOneWord("USERIDALIAS");
        parameters.put("GETTRUNCATES", () -> truncates = TableMap.Truncates.APPLY);
        parameters.put("COMMENT", tokens::skipLine);
    }

    /** The source names the file in messages. */
    public static Parsed<ExtractSettings> extract(String source, String text, Includes includes) {
        ParameterFile file = new ParameterFile(source, text, "EXTRACT");
        List<TablePattern> tables = new ArrayList<>();
        file.takesOneWord("EXTTRAIL");
        file.parameters.put("TABLEEXCLUDE", () -> file.excluded.add(file.tokens.tableName()));
        file.parameters.put("TABLE", () -> {
            tables.add(file.nameInStatement());
            file.endStatement();
        });
        file.read();
        Token trail = file.required("EXTTRAIL");
        if (!TRAIL_NAME.matcher(trail.text()).matches()) {
            throw file.tokens.error(
                    trail, trail.describe() + " is no trail name.", "Use a letter and then a letter or digit.");
        }
        file.requireSome(tables, "TABLE");
        return new Parsed<>(
                ExtractSettings.plain(
                        file.groupName("EXTRACT"),
                        Alias.of(file.required("USERIDALIAS").text()),
                        trail.text(),
                        new TableSelection(tables, file.excluded)),
                List.of());
    }

    public static Parsed<Globals> globals(String source, String text) {
        return new Parsed<>(Globals.NONE, List.of());
    }

    public static Parsed<ReplicatSettings> replicat(String source, String text, Includes includes) {
        ParameterFile file = new ParameterFile(source, text, "REPLICAT");
        List<TableMap> maps = new ArrayList<>();
        file.parameters.put("IGNORETRUNCATES", () -> file.truncates = TableMap.Truncates.IGNORE);
        file.parameters.put("MAPEXCLUDE", () -> file.excluded.add(file.tokens.tableName()));
        file.parameters.put("MAP", () -> maps.add(file.map()));
        file.read();
        file.requireSome(maps, "MAP");
        return new Parsed<>(
                new ReplicatSettings(
                        file.groupName("REPLICAT"),
                        Alias.of(file.required("USERIDALIAS").text()),
                        maps,
                        file.excluded,
                        Reporting.NONE),
                List.of());
    }

    private void read() {
        tokens.skip(Token.Kind.LINE_END);
        while (tokens.peek().kind() != Token.Kind.END) {
            Token keyword = tokens.expect(Token.Kind.WORD, "a parameter");
            Runnable parameter = parameters.get(keyword.text().toUpperCase(Locale.ROOT));
            if (parameter == null) {
                throw tokens.error(
                        keyword,
                        keyword.describe() + " is not a parameter that Trailgate honours in this file.",
                        "Remove it, or use one of " + String.join(", ", parameters.keySet()) + ".");
            }
            parameter.run();
            if (!tokens.skip(Token.Kind.SEMICOLON) && !atLineEnd()) {
                throw tokens.unexpected("the end of the line");
            }
            tokens.skip(Token.Kind.LINE_END, Token.Kind.SEMICOLON);
        }
    }

    private boolean atLineEnd() {
        return tokens.peek().kind() == Token.Kind.LINE_END || tokens.peek().kind() == Token.Kind.END;
    }

    private void takesOneWord(String keyword) {
        parameters.put(keyword, () -> {
            Token word = tokens.expect(Token.Kind.WORD, "a name after " + keyword);
            if (words.put(keyword, word) != null) {
                throw tokens.error(word, keyword + " is given twice.", "Keep one of the two.");
            }
        });
    }

    private TableMap map() {
        TablePattern source = nameInStatement();
        tokens.skip(Token.Kind.LINE_END, Token.Kind.COMMA);
        if (!tokens.peek().is("TARGET")) {
            throw tokens.unexpected("TARGET");
        }
        Token keyword = tokens.take();
        TablePattern target = nameInStatement();
        for (NamePattern part : List.of(target.schema(), target.table())) {
            if (part.hasWildcard() && !part.equals(NamePattern.ANY)) {
                throw tokens.error(keyword, "A target's wildcard must stand alone.", "Write * or a whole name.");
            }
        }
        endStatement();
        return new TableMap(source, target, truncates);
    }

    /** TABLE and MAP may span lines. */
    private TablePattern nameInStatement() {
        tokens.skip(Token.Kind.LINE_END);
        return tokens.tableName();
    }

    private void endStatement() {
        tokens.skip(Token.Kind.LINE_END, Token.Kind.COMMA);
        if (tokens.peek().kind() != Token.Kind.SEMICOLON) {
            throw tokens.error(
                    tokens.peek(),
                    "Expected ';', but found " + tokens.peek().describe() + ".",
                    "End TABLE and MAP with a semicolon. They take no further options.");
        }
    }

    private String groupName(String kind) {
        return required(kind).text().toUpperCase(Locale.ROOT);
    }

    private Token required(String keyword) {
        Token word = words.get(keyword);
        if (word == null) {
            throw missing(keyword);
        }
        return word;
    }

    private void requireSome(List<?> given, String keyword) {
        if (given.isEmpty()) {
            throw missing(keyword);
        }
    }

    private ProblemException missing(String keyword) {
        return tokens.error(tokens.peek(), "The file has no " + keyword + ".", "Add a line for it.");
    }
}
