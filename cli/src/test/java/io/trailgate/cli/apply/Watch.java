package io.trailgate.cli.apply;

import io.trailgate.core.Operation;
import io.trailgate.core.connector.Applier;
import io.trailgate.core.connector.Claim;
import io.trailgate.core.connector.RowSet;
import io.trailgate.core.connector.RowsRejected;
import io.trailgate.core.connector.TableWriter;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;

/** Stands between a Replicat and a real target, to see how rows are applied or to have them all applied in order. */
final class Watch {
    /** The tables that took a set of several updates or deletes. */
    final Set<String> tookSets = ConcurrentHashMap.newKeySet();

    /** Refused sets, except those that met a duplicate where the planner had foreseen it. */
    final List<String> surprises = new CopyOnWriteArrayList<>();

    private final boolean rowByRow;
    private boolean inAttempt;

    Watch(boolean rowByRow) {
        this.rowByRow = rowByRow;
    }

    Claim around(Claim claim) {
        return proxy(
                Claim.class,
                claim,
                (method, arguments, real) -> method.equals("connect") ? around(claim.connect()) : real.get());
    }

    private Applier around(Applier applier) {
        return proxy(Applier.class, applier, (method, arguments, real) -> switch (method) {
            case "writers" ->
                ((List<?>) real.get())
                        .stream().map(writer -> around((TableWriter) writer)).toList();
            case "attempt" -> attempt(real);
            default -> real.get();
        });
    }

    private Object attempt(Supplier<Object> real) {
        inAttempt = true;
        try {
            return real.get();
        } finally {
            inAttempt = false;
        }
    }

    private TableWriter around(TableWriter writer) {
        return proxy(TableWriter.class, writer, (method, arguments, real) -> switch (method) {
            // The planner never reorders the changes of an observed table.
            case "traits" -> rowByRow ? new TableWriter.Traits(false, false, false, true) : real.get();
            case "applyAsSet" -> applyAsSet(writer.route().target().name(), (RowSet) arguments[0], real);
            default -> real.get();
        });
    }

    private Object applyAsSet(String table, RowSet rows, Supplier<Object> real) {
        try {
            Object nothing = real.get();
            if (rows.size() > 1 && rows.operation() != Operation.INSERT) {
                tookSets.add(table);
            }
            return nothing;
        } catch (RowsRejected e) {
            if (!inAttempt || e.kind() != RowsRejected.Kind.DUPLICATE) {
                surprises.add(rows.operation() + " " + table + ": " + e.getMessage());
            }
            throw e;
        }
    }

    private interface Interceptor {
        Object call(String method, Object[] arguments, Supplier<Object> real);
    }

    private static <T> T proxy(Class<T> type, T real, Interceptor interceptor) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(),
                new Class<?>[] {type},
                (self, method, arguments) ->
                        interceptor.call(method.getName(), arguments, () -> invoke(method, real, arguments))));
    }

    private static Object invoke(Method method, Object real, Object[] arguments) {
        try {
            return method.invoke(real, arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
