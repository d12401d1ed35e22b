package io.trailgate.deployment.home;

import io.trailgate.core.Csn;
import io.trailgate.core.TableName;
import io.trailgate.core.settings.Alias;
import io.trailgate.core.settings.TablePattern;
import io.trailgate.language.Names;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What the home stores of an Extract, a Replicat or a path. It is a value: {@link #with} makes a changed copy.
 *
 * @param id permanent; the name is only a label
 */
public record Group(String id, Kind kind, String name, Map<String, String> fields) {
    /** What a group does. */
    public enum Kind {
        /** Captures a database's changes. */
        EXTRACT("Extract"),
        /** Reads a database's tables once. */
        LOAD("Extract"),
        /** Ships a trail, as its parameter file says. */
        PUMP("Extract"),
        REPLICAT("Replicat"),
        /** The sending end of a path. */
        DISTPATH("Path"),
        /** The receiving end of a path. */
        RECVPATH("Path");

        private final String word;

        Kind(String word) {
            this.word = word;
        }

        public boolean isExtract() {
            return !isPath() && this != REPLICAT;
        }

        public boolean isPath() {
            return this == DISTPATH || this == RECVPATH;
        }
    }

    public static final Field<String> DESCRIPTION = Field.text("description");
    public static final Field<Boolean> CRITICAL = Field.flag("critical");
    /** The name of its profile. Its own {@link #MANAGEMENT} comes first. */
    public static final Field<String> PROFILE = Field.text("profile");

    public static final Field<Optional<Management>> MANAGEMENT =
            Field.optional("management", Management::parse, Management::toString);

    /** The trail that it reads. */
    public static final Field<String> INPUT = Field.text("input");

    public static final Field<List<Binding>> OUTPUTS = Field.list("outputs", Binding::parse);
    /** The login under which it is registered or keeps its checkpoint, or with which a path dials. */
    public static final Field<Optional<Alias>> LOGIN = Field.optional(
            "login",
            text -> new Alias(text.split("\\.", -1)[0], text.split("\\.", -1)[1]),
            alias -> alias.domain() + "." + alias.name());

    public static final Field<Optional<TableName>> CHECKPOINT_TABLE = Field.optional(
            "checkpointTable",
            text -> new TableName(text.split("\0", -1)[0], text.split("\0", -1)[1]),
            table -> table.schema() + "\0" + table.name());

    /** It leaves out everything up to here. A Replicat forgets it once its checkpoint has moved there. */
    public static final Field<Optional<Csn>> BEGIN_AFTER = Field.optional("beginAfter", Csn::parse, Csn::toString);
    /** Becomes {@link #BEGIN_AFTER} at an Extract's next start. */
    public static final Field<Optional<Instant>> BEGIN_TIME =
            Field.optional("beginTime", Instant::parse, Instant::toString);
    /** {@code NOFILTERDUPTRANSACTIONS}, for a Replicat's next start. */
    public static final Field<Boolean> REPEAT = Field.flag("repeat");
    /** A Replicat's {@link #BEGIN_AFTER} comes from {@code SKIPTRANSACTION}, and so vouches for no table. */
    public static final Field<Boolean> SKIP = Field.flag("skip");

    /** Its next start begins a new file in each trail. */
    public static final Field<Boolean> ROLL_OVER = Field.flag("rollOver");

    public static final Field<String> SOURCE_URI = Field.text("sourceUri");
    public static final Field<String> TARGET_URI = Field.text("targetUri");
    /** A path's filter; no patterns mean all tables. */
    public static final Field<List<TablePattern>> TABLES =
            Field.list("tables", text -> Names.tables("a path's tables", text).get(0));

    public static final Field<List<TablePattern>> EXCLUDED =
            Field.list("excluded", TABLES.parse().andThen(one -> one.get(0)));
    public static final Field<Boolean> COMPRESS = Field.flag("compress");
    /** For the end of a path that the other deployment dials: the id of the group there. */
    public static final Field<String> PEER = Field.text("peer");

    /** {@code replicate} made it. */
    public static final Field<Boolean> PIPELINE = Field.flag("pipeline");
    /** It is registered, or being set up, and not yet added. No listing shows it. */
    public static final Field<Boolean> DRAFT = Field.flag("draft");
    /** The source's list of its tables is being changed, and may differ from its registration. */
    public static final Field<Boolean> RESELECTING = Field.flag("reselecting");

    public static final Field<Optional<Instant>> REGISTERED =
            Field.optional("registered", Instant::parse, Instant::toString);
    public static final Field<Optional<Instant>> CREATED = Field.optional("created", Instant::parse, Instant::toString);

    /** It was started, and has neither been stopped nor ended by itself. */
    public static final Field<Boolean> WANTED = Field.flag("wanted");

    public static final Field<Optional<Instant>> LAST_STARTED =
            Field.optional("lastStarted", Instant::parse, Instant::toString);
    /** Why its last run abended. */
    public static final Field<String> ABEND = Field.text("abend");
    /** As last stored. The trail and the target hold the true positions, which are never behind it. */
    public static final Field<Optional<Bookmark>> BOOKMARK =
            Field.optional("bookmark", Bookmark::parse, Bookmark::toString);

    public static Group create(Kind kind, String name) {
        return new Group(HexFormat.of().toHexDigits(new SecureRandom().nextLong()), kind, name, Map.of())
                .with(CREATED, Optional.of(Instant.now()));
    }

    public <T> T get(Field<T> field) {
        return field.parse().apply(fields.getOrDefault(field.key(), ""));
    }

    public <T> Group with(Field<T> field, T value) {
        Map<String, String> changed = new TreeMap<>(fields);
        changed.put(field.key(), field.spell().apply(value));
        changed.remove(field.key(), "");
        return new Group(id, kind, name, changed);
    }

    /** What the database knows it by: an Extract's capture, a Replicat's stream. */
    public String databaseName() {
        return "trailgate_" + id;
    }

    /** Whether it is the end of a path that waits to be dialled. */
    public boolean isPassive() {
        return !get(PEER).isEmpty();
    }

    public boolean writes(String trail) {
        return get(OUTPUTS).stream()
                .anyMatch(output -> !output.remote() && output.trail().equals(trail));
    }

    /** For messages, such as {@code Extract group EXT1}. */
    @Override
    public String toString() {
        return kind.word + (kind.isPath() ? " " : " group ") + name;
    }
}
