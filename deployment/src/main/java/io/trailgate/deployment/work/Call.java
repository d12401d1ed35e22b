package io.trailgate.deployment.work;

import io.trailgate.core.Csn;
import io.trailgate.core.DatabaseUrl;
import io.trailgate.core.Problem;
import io.trailgate.core.settings.TablePattern;
import io.trailgate.core.settings.TableSelection;
import io.trailgate.core.settings.TrailName;
import io.trailgate.deployment.home.Group;
import io.trailgate.deployment.home.Labels;
import io.trailgate.language.Names;
import io.trailgate.transport.Shipping;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What the end of a path that dials asks of the other deployment. It travels as the query of the WebSocket's URI.
 *
 * @param trail the one in the deployment that is dialled
 * @param path the name of the group that dials
 * @param peer its id
 * @param shipping counts only if the deployment that is dialled sends
 */
public record Call(String trail, String path, String peer, Shipping shipping) {
    /** The function gives a parameter of the query, or null. */
    public static Call parse(Function<String, @Nullable String> query) {
        Function<String, String> text = name -> Objects.toString(query.apply(name), "");
        Function<String, List<TablePattern>> tables =
                name -> text.apply(name).isEmpty() ? List.of() : Names.tables(name, text.apply(name));
        if (!text.apply("peer").matches("\\p{XDigit}{16}")) {
            throw new Problem(
                            "BAD_URL",
                            "The caller is no Trailgate path.",
                            "Only Trailgate deployments can exchange trails.")
                    .stop();
        }
        return new Call(
                TrailName.of(text.apply("trail")),
                Labels.plain("path", text.apply("path")),
                text.apply("peer"),
                shipping(
                        tables.apply("tables"),
                        tables.apply("excluded"),
                        text.apply("after").isEmpty() ? null : Csn.ofUser(text.apply("after")),
                        Boolean.parseBoolean(text.apply("compress"))));
    }

    static Call of(Group group, String trail, Shipping shipping) {
        // A pump's name may start with, or hold, what a path's may not.
        return new Call(trail, group.name().replace('$', '_').replaceFirst("^_", "P_"), group.id(), shipping);
    }

    static Shipping shippingOf(Group path) {
        return shipping(
                path.get(Group.TABLES),
                path.get(Group.EXCLUDED),
                path.get(Group.BEGIN_AFTER).orElse(null),
                path.get(Group.COMPRESS));
    }

    private static Shipping shipping(
            List<TablePattern> tables, List<TablePattern> excluded, @Nullable Csn after, boolean compress) {
        return new Shipping(
                new TableSelection(tables.isEmpty() ? List.of(TablePattern.ALL) : tables, excluded),
                after,
                compress,
                false);
    }

    String query() {
        Function<List<TablePattern>, String> list =
                patterns -> patterns.stream().map(TablePattern::toString).collect(Collectors.joining(","));
        return new TreeMap<>(Map.of(
                        "trail", trail,
                        "path", path,
                        "peer", peer,
                        "tables", list.apply(shipping.tables().included()),
                        "excluded", list.apply(shipping.tables().excluded()),
                        "after", Objects.toString(shipping.after(), ""),
                        "compress", Boolean.toString(shipping.compress())))
                .entrySet().stream()
                        .map(entry -> entry.getKey() + "=" + DatabaseUrl.encode(entry.getValue()))
                        .collect(Collectors.joining("&"));
    }
}
