package io.trailgate.core.settings;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A trail that an Extract or a pump writes, with the {@code TABLE} statements that stand under it.
 *
 * @param trail as {@link TrailName} spells it
 * @param remote for {@code RMTTRAIL} and {@code RMTFILE}
 * @param megabytes the size at which a file rolls; 0 if not given
 * @param purge whether a load may replace the files of an earlier one
 */
public record Output(
        String trail,
        @Nullable Remote remote,
        int megabytes,
        boolean purge,
        boolean encrypted,
        List<TablePattern> tables) {
    /** An {@code RMTHOST}. */
    public record Remote(
            String host,
            int port,
            boolean tls,
            boolean compress,
            @Nullable Alias login) {}

    public static Output local(String trail, List<TablePattern> tables) {
        return new Output(trail, null, 0, false, false, tables);
    }
}
