package io.trailgate.language;

import io.trailgate.core.settings.NamePattern;
import io.trailgate.core.settings.ReplicatSettings;
import io.trailgate.core.settings.TableMap;
import io.trailgate.core.settings.TablePattern;
import io.trailgate.language.Parameter.Place;
import java.util.ArrayList;
import java.util.List;

/** Reads a Replicat's file. */
final class ReplicatReader {
    private final Statements file;
    private final GroupReader group;
    private final List<TableMap> maps = new ArrayList<>();

    /** The positional parameters since the last MAP. */
    private final List<Token> idle = new ArrayList<>();

    private TableMap.Truncates truncates = TableMap.Truncates.STOP;
    private boolean collisions;
    private boolean collisionsOfMap;

    ReplicatReader(String source, String text, Includes includes) {
        file = new Statements(Place.REPLICAT, source, text, includes);
        group = new GroupReader(file);
    }

    Parsed<ReplicatSettings> read() {
        file.read(this::parameter);
        String name = group.name("REPLICAT");
        if (maps.isEmpty()) {
            throw file.missing("MAP");
        }
        idle.forEach(word -> file.notice(
                word, word.text() + " has no effect. It holds for the MAP statements under it, and there are none."));
        return file.parsed(new ReplicatSettings(
                name, group.requiredAlias(), List.copyOf(maps), group.excluded(), group.reporting()));
    }

    private void parameter(Token keyword) {
        switch (keyword.text()) {
            case "GETTRUNCATES", "IGNORETRUNCATES" -> {
                truncates = keyword.is("GETTRUNCATES") ? TableMap.Truncates.APPLY : TableMap.Truncates.IGNORE;
                idle.add(keyword);
            }
            case "HANDLECOLLISIONS", "NOHANDLECOLLISIONS" -> {
                collisions = keyword.is("HANDLECOLLISIONS");
                idle.add(keyword);
            }
            case "MAP" -> map(file.tokens());
            default -> group.read(keyword);
        }
    }

    private void map(Tokens tokens) {
        tokens.skip(Token.Kind.LINE_END);
        TablePattern source = tokens.tableName();
        tokens.skip(Token.Kind.LINE_END, Token.Kind.COMMA);
        Token keyword = tokens.peek();
        if (!tokens.accept("TARGET")) {
            throw tokens.unexpected("TARGET");
        }
        tokens.skip(Token.Kind.LINE_END);
        TablePattern target = tokens.tableName();
        for (NamePattern part : List.of(target.schema(), target.table())) {
            if (part.hasWildcard() && !part.equals(NamePattern.ANY)) {
                throw keyword.error("A target's wildcard must stand alone.", "Write * or a whole name.");
            }
        }
        collisionsOfMap = collisions;
        file.options(Place.MAP, this::option);
        maps.add(new TableMap(source, target, truncates, collisionsOfMap));
        idle.clear();
    }

    private void option(Token keyword) {
        switch (keyword.text()) {
            case "HANDLECOLLISIONS" -> collisionsOfMap = true;
            case "NOHANDLECOLLISIONS" -> collisionsOfMap = false;
            default -> throw Statements.unread(keyword);
        }
    }
}
