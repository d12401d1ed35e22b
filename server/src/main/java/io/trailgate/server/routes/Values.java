package io.trailgate.server.routes;

import io.trailgate.core.Csn;
import io.trailgate.core.TableName;
import io.trailgate.core.settings.NamePattern;
import io.trailgate.core.settings.TablePattern;
import io.trailgate.core.settings.TrailName;
import io.trailgate.deployment.home.Begin;
import io.trailgate.deployment.home.Group;
import io.trailgate.deployment.home.Management;
import io.trailgate.deployment.home.Profiles;
import io.trailgate.language.Names;
import io.trailgate.server.http.Body;
import io.trailgate.trail.Location;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads the values that several bodies have in common. */
final class Values {
    private Values() {}

    /**
     * Null if it is absent.
     *
     * @param inTrail whether a CSN is that of the first transaction, as {@code ATCSN}, and not a place in the log, as {@code SCN}
     */
    static @Nullable Begin begin(Body begin, boolean inTrail) {
        if (!begin.isGiven()) {
            return null;
        }
        if (begin.isObject() && begin.get("at").isGiven()) {
            Csn csn = csn(begin.only("at").get("at").only("csn").get("csn"));
            return new Begin.After(inTrail ? csn.previous() : csn);
        }
        if (begin.isObject()) {
            begin.only("sequence offset");
            return new Begin.Place(new Location(
                    (int) begin.get("sequence").number(0, 999_999_999),
                    begin.get("offset")
                            .map(offset -> offset.number(0, Long.MAX_VALUE))
                            .orElse(0L)));
        }
        String text = begin.text().strip();
        try {
            return text.equalsIgnoreCase("now")
                    ? new Begin.Now()
                    : new Begin.At(OffsetDateTime.parse(text.replace(' ', 'T')).toInstant());
        } catch (DateTimeParseException e) {
            throw begin.wrong(
                    "now, a time such as 2026-01-05T10:00:00Z, {\"at\": {\"csn\": n}} or {\"sequence\": n, \"offset\": n}");
        }
    }

    static Csn csn(Body csn) {
        return Csn.ofUser(csn.text().strip());
    }

    /** From its name and its folder. */
    static String trail(Body trail) {
        String folder = trail.get("path").text("");
        return TrailName.of((folder.isEmpty() || folder.endsWith("/") ? folder : folder + "/")
                + trail.get("name").text());
    }

    static List<TablePattern> tables(Body names) {
        return Names.tables("The table name", names.text());
    }

    /** Of one of Trailgate's own tables. Unless quoted, it is folded as PostgreSQL folds it. */
    static TableName table(Body name) {
        List<TablePattern> all = tables(name);
        TablePattern only = all.get(0);
        if (all.size() > 1 || only.schema().hasWildcard() || only.table().hasWildcard()) {
            throw name.wrong("one schema.table, with no wildcard");
        }
        Function<NamePattern, String> folded =
                part -> part.quoted() ? part.text() : part.text().toLowerCase(Locale.ROOT);
        return new TableName(folded.apply(only.schema()), folded.apply(only.table()));
    }

    /** Of {@code units} and {@code value}. */
    static Duration time(Body amount) {
        return Duration.of(
                amount.get("value").number(0, 1_000_000),
                ChronoUnit.valueOf(amount.get("units")
                        .word("seconds", "minutes", "hours", "days")
                        .toUpperCase(Locale.ROOT)));
    }

    /** Whether it asks for the group to run; empty if it is absent. */
    static Optional<Boolean> running(Body status) {
        return status.map(given ->
                List.of("running", "starting").contains(given.word("running", "starting", "stopped", "killed")));
    }

    /** The settings that groups of all kinds have. */
    static UnaryOperator<Group> settings(Body body, Profiles profiles) {
        Body encryption = body.get("encryptionProfile");
        encryption.refuseIf(
                !encryption.text("LocalWallet").equalsIgnoreCase("LocalWallet"),
                "Master keys are kept in the home. Give LocalWallet.");
        Optional<String> description = body.get("description").map(Body::text);
        Optional<Boolean> critical = body.get("critical").map(flag -> flag.flag(false));
        Body managed = body.get("managedProcessSettings");
        Optional<Management> inline =
                managed.isObject() ? Optional.of(ProfileRoutes.management(managed)) : Optional.empty();
        String profile = managed.isObject() ? "" : ProfileRoutes.shortName(managed.text(""));
        if (!profile.isEmpty()) {
            profiles.get(profile);
        }
        return group -> {
            Group changed = group.with(Group.DESCRIPTION, description.orElse(group.get(Group.DESCRIPTION)))
                    .with(Group.CRITICAL, critical.orElse(group.get(Group.CRITICAL)));
            return managed.isGiven() ? changed.with(Group.PROFILE, profile).with(Group.MANAGEMENT, inline) : changed;
        };
    }
}
