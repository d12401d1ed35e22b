package io.trailgate.deployment.home;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Named {@link Management} settings. */
public final class Profiles {
    public static final String BUILT_IN = "Default";

    private static final String PREFIX = "profile.";
    private static final String DEFAULT = "default";

    private final Stored stored;

    Profiles(Path file) {
        stored = Stored.readOrEmpty(file);
    }

    public synchronized Map<String, Management> all() {
        Map<String, Management> all = new TreeMap<>(Map.of(BUILT_IN, Management.NONE));
        stored.under(PREFIX).forEach((name, text) -> all.put(name, Management.parse(text)));
        return all;
    }

    public Management get(String name) {
        return Optional.ofNullable(all().get(name)).orElseThrow(() -> Labels.missing("profile", name, all().keySet()));
    }

    /** The one of every group that names none. */
    public synchronized String defaultName() {
        return stored.find(DEFAULT).orElse(BUILT_IN);
    }

    public synchronized void makeDefault(String name) {
        get(name);
        stored.set(DEFAULT, name).write();
    }

    public synchronized void add(String name, Management settings) {
        if (all().containsKey(name)) {
            throw Labels.taken("profile", name);
        }
        put(name, settings);
    }

    public synchronized void put(String name, Management settings) {
        stored.set(PREFIX + Labels.plain("profile", name), settings).write();
    }

    /** Groups that name it follow the default from then on. */
    public synchronized void delete(String name) {
        get(name);
        stored.unset(PREFIX + name);
        if (defaultName().equals(name)) {
            stored.unset(DEFAULT);
        }
        stored.write();
    }

    public Management of(Group group) {
        return group.get(Group.MANAGEMENT).orElseGet(() -> all().getOrDefault(nameFor(group), Management.NONE));
    }

    public String nameFor(Group group) {
        return all().containsKey(group.get(Group.PROFILE)) ? group.get(Group.PROFILE) : defaultName();
    }
}
