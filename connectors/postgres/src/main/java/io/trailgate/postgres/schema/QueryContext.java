package io.trailgate.postgres.schema;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Follows the server's SQL token by token, to tell {@code schema.object} from {@code alias.column}. The latter occurs
 * only inside a query, where an expression may start.
 */
final class QueryContext {
    /** What holds within one pair of brackets. */
    private static final class Scope {
        boolean inQuery;
        /** Whether a FROM here starts a list of tables, unlike that of EXTRACT or SUBSTRING. */
        boolean isStatement;

        boolean inTableList;
        /** Whether RETURNING is followed by a type. */
        boolean isJsonCall;
    }

    private final Deque<Scope> outer = new ArrayDeque<>();
    private Scope scope = new Scope();
    private Token previous = Token.NONE;
    private boolean tableIsNext;
    private boolean objectIsNext;
    private boolean inAtomicBody;

    /** Whether a qualified name at this point, if no bracket follows it, is a column. */
    boolean expectsColumn() {
        return scope.inQuery && !tableIsNext && !objectIsNext;
    }

    void advance(Token token) {
        boolean tableWasNext = tableIsNext;
        tableIsNext = false;
        // A name is followed directly by another only in a column definition or before an operator class.
        objectIsNext = token.isName();
        switch (token.text()) {
            case "(", "[" -> {
                open();
                tableIsNext = tableWasNext;
                objectIsNext = previous.is("OPERATOR");
            }
            case ")", "]" -> scope = outer.isEmpty() ? scope : outer.pop();
            case ";" -> {
                scope = new Scope();
                scope.inQuery = inAtomicBody || !outer.isEmpty();
            }
            case "," -> tableIsNext = scope.inTableList;
            case "::", "COLLATE", "AS" -> objectIsNext = true;
            default -> keyword(token.text());
        }
        previous = token;
    }

    private void open() {
        Scope inner = new Scope();
        inner.inQuery = scope.inQuery;
        inner.isJsonCall = previous.text().startsWith("JSON");
        outer.push(scope);
        scope = inner;
    }

    private void keyword(String word) {
        switch (word) {
            case "ATOMIC" -> {
                inAtomicBody = true;
                scope.inQuery = true;
            }
            case "RETURN", "DO", "WHERE" -> scope.inQuery = true;
            case "WHEN" -> scope.inQuery |= previous.is("ROW");
            case "SELECT", "VALUES" -> {
                scope.inQuery = true;
                scope.isStatement |= !previous.is("FOR");
                scope.inTableList = false;
            }
            case "UPDATE", "DELETE", "INTO" -> {
                scope.isStatement |= !previous.is("FOR");
                tableIsNext = true;
            }
            case "FROM", "USING" -> {
                // A policy's USING, and IS DISTINCT FROM, lead to expressions.
                tableIsNext = scope.isStatement && !previous.is("DISTINCT");
                scope.inTableList |= tableIsNext;
            }
            case "JOIN", "ONLY" -> tableIsNext = true;
            case "GROUP", "ORDER", "WINDOW", "SET", "RETURNING" -> {
                scope.inTableList = false;
                objectIsNext = scope.isJsonCall && word.equals("RETURNING");
            }
            default -> {}
        }
    }
}
