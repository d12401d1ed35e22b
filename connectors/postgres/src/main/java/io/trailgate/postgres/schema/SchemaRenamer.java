package io.trailgate.postgres.schema;

import io.trailgate.core.TableName;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Rewrites the schemas in the server's definitions: in qualified names, and in literals that name an object. */
final class SchemaRenamer {
    private static final Set<String> OBJECT_TYPES = Set.of(
            "regclass",
            "regtype",
            "regproc",
            "regprocedure",
            "regoper",
            "regoperator",
            "regconfig",
            "regdictionary",
            "regcollation");

    private final Map<String, String> renames;
    private final Map<TableName, String> exceptions;

    /** @param exceptions the target schemas of single objects, whatever becomes of the rest of their schema */
    SchemaRenamer(Map<String, String> renames, Map<TableName, String> exceptions) {
        this.renames = renames;
        this.exceptions = exceptions;
    }

    String schema(String sourceSchema) {
        return renames.getOrDefault(sourceSchema, sourceSchema);
    }

    boolean renames(String sourceSchema) {
        return !schema(sourceSchema).equals(sourceSchema);
    }

    String rewrite(String sql) {
        return rewrite(sql, Queries::quote);
    }

    /** Rewrites an object's identity for people, with no needless quotes. */
    String show(String identity) {
        return rewrite(identity, TableName::show);
    }

    private String rewrite(String sql, UnaryOperator<String> spelling) {
        if (renames.isEmpty() && exceptions.isEmpty()) {
            return sql;
        }
        List<Token> tokens = Token.split(sql);
        QueryContext context = new QueryContext();
        StringBuilder rewritten = new StringBuilder();
        int copied = 0;
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            String replacement = null;
            if (token.isString()) {
                replacement = literal(token, castType(tokens, i));
            } else if (isSchema(tokens, i, context)) {
                TableName name = new TableName(token.name(), at(tokens, i + 2).name());
                String schema = exceptions.getOrDefault(name, schema(name.schema()));
                replacement = schema.equals(name.schema()) ? null : spelling.apply(schema);
            }
            if (replacement != null) {
                rewritten.append(sql, copied, token.start()).append(replacement);
                copied = token.end();
            }
            context.advance(token);
        }
        return rewritten.append(sql, copied, sql.length()).toString();
    }

    private static boolean isSchema(List<Token> tokens, int i, QueryContext context) {
        if (!tokens.get(i).isName()
                || !at(tokens, i + 1).is(".")
                || at(tokens, i - 1).is(".")) {
            return false;
        }
        if (at(tokens, i + 2).is("*")) {
            return at(tokens, i - 2).is("OPERATOR");
        }
        return at(tokens, i + 3).is("(") || !context.expectsColumn();
    }

    /** The type that a literal is cast to, seeing through the late-bound form {@code ('s'::text)::regclass}. */
    private static String castType(List<Token> tokens, int i) {
        if (!at(tokens, i + 1).is("::")) {
            return "";
        }
        String type = at(tokens, i + 2).name();
        boolean lateBound = type.equals("text")
                && at(tokens, i - 1).is("(")
                && at(tokens, i + 3).is(")")
                && at(tokens, i + 4).is("::");
        return lateBound ? at(tokens, i + 5).name() : type;
    }

    private @Nullable String literal(Token literal, String type) {
        String value = literal.text().substring(1, literal.text().length() - 1).replace("''", "'");
        String rewritten;
        if (OBJECT_TYPES.contains(type)) {
            rewritten = rewrite(value);
        } else if (type.equals("regnamespace") && renames(Token.unquote(value))) {
            rewritten = Queries.quote(schema(Token.unquote(value)));
        } else {
            return null;
        }
        return "'" + rewritten.replace("'", "''") + "'";
    }

    private static Token at(List<Token> tokens, int i) {
        return i >= 0 && i < tokens.size() ? tokens.get(i) : Token.NONE;
    }
}
