package io.trailgate.language;

import io.trailgate.core.settings.NamePattern;
import io.trailgate.core.settings.TableMap;
import io.trailgate.core.settings.TablePattern;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Reads the lists of names that the command line takes, which are spelled as in parameter files. */
public final class Names {
    private Names() {}

    /** Such as {@code app.*, sales."Order"}. The option names the text in messages. */
    public static List<TablePattern> tables(String option, String text) {
        Tokens tokens = new Tokens(option, text);
        return list(tokens, tokens::tableName);
    }

    /** Such as {@code app=copy, "Sales"=sales}: one map per pair, for all tables of the schema. */
    public static List<TableMap> schemaRenames(String option, String text) {
        Tokens tokens = new Tokens(option, text);
        return list(tokens, () -> {
            TablePattern from = wholeSchema(tokens);
            tokens.expect(Token.Kind.EQUALS, "= and the new name");
            return new TableMap(from, wholeSchema(tokens), TableMap.Truncates.APPLY);
        });
    }

    private static TablePattern wholeSchema(Tokens tokens) {
        Token at = tokens.peek();
        NamePattern schema = tokens.namePart();
        if (schema.hasWildcard()) {
            throw at.error("A schema is renamed by its whole name.", "Write old=new, with no wildcard.");
        }
        return new TablePattern(schema, NamePattern.ANY);
    }

    private static <T> List<T> list(Tokens tokens, Supplier<T> item) {
        List<T> items = new ArrayList<>();
        tokens.skip(Token.Kind.LINE_END);
        do {
            items.add(item.get());
            tokens.skip(Token.Kind.COMMA, Token.Kind.LINE_END);
        } while (tokens.peek().kind() != Token.Kind.END);
        return items;
    }
}
