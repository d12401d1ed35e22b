package io.trailgate.deployment.home;

import io.trailgate.core.Folders;
import io.trailgate.core.Problem;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;

/** The groups of a home. Each change is durable before it shows. */
public final class GroupFiles {
    /** Each group has threads, connections and files of its own. */
    private static final int MOST = 1000;

    private static final String FIELD = "field.";

    private final Path folder;
    private final Map<String, Group> byId = new ConcurrentHashMap<>();

    GroupFiles(Path folder) {
        this.folder = folder;
        Folders.list(folder).stream()
                .filter(file -> file.toString().endsWith(".properties"))
                .flatMap(file -> Stored.read(file).stream())
                .map(stored -> new Group(
                        stored.get("id"),
                        Group.Kind.valueOf(stored.get("kind")),
                        stored.get("name"),
                        stored.under(FIELD)))
                .forEach(group -> byId.put(group.id(), group));
    }

    /** In order of kind and name, drafts too. */
    public List<Group> all() {
        return byId.values().stream()
                .sorted(Comparator.comparing((Group group) -> !group.kind().isExtract())
                        .thenComparing(Group::name))
                .toList();
    }

    /** As it is now. */
    public Group current(Group group) {
        return Optional.ofNullable(byId.get(group.id()))
                .orElseThrow(() -> Labels.missing("group", group.name(), List.of()));
    }

    /** Extracts and Replicats share their names, and each end of paths has its own. */
    public Optional<Group> namesake(Group.Kind kind, String name) {
        return byId.values().stream()
                .filter(group -> group.name().equalsIgnoreCase(name)
                        && (kind.isPath() ? group.kind() == kind : !group.kind().isPath()))
                .findFirst();
    }

    public synchronized Group add(Group group) {
        if (namesake(group.kind(), group.name()).isPresent()) {
            throw Labels.taken(group.kind().isPath() ? "path" : "group", group.name());
        }
        if (byId.size() >= MOST) {
            throw new Problem(
                            "TOO_MANY",
                            "The deployment has " + MOST + " groups and paths.",
                            "Delete some, or start another deployment.")
                    .stop();
        }
        return save(group);
    }

    public synchronized Group update(Group group, UnaryOperator<Group> change) {
        Group before = current(group);
        Group after = change.apply(before);
        return after.equals(before) ? before : save(after);
    }

    public <T> Group set(Group group, Field<T> field, T value) {
        return update(group, before -> before.with(field, value));
    }

    private Group save(Group group) {
        group.get(Group.OUTPUTS).stream()
                .filter(output -> !output.remote())
                .forEach(output -> requireOnlyWriter(group, output.trail()));
        Stored stored = new Stored(file(group))
                .set("id", group.id())
                .set("kind", group.kind())
                .set("name", group.name());
        group.fields().forEach((key, text) -> stored.set(FIELD + key, text));
        stored.write();
        byId.put(group.id(), group);
        return group;
    }

    private void requireOnlyWriter(Group group, String trail) {
        writerOf(trail).filter(writer -> !writer.id().equals(group.id())).ifPresent(writer -> {
            throw new Problem(
                            Problem.ALREADY_EXISTS,
                            writer + " writes trail " + trail + ", and a trail has one writer.",
                            "Choose another trail, or delete that one first.")
                    .stop();
        });
    }

    public Optional<Group> writerOf(String trail) {
        return byId.values().stream().filter(group -> group.writes(trail)).findFirst();
    }

    public List<Group> readersOf(String trail) {
        return all().stream()
                .filter(group -> group.get(Group.INPUT).equals(trail))
                .toList();
    }

    public synchronized void delete(Group group) {
        Folders.delete(file(group));
        byId.remove(group.id());
    }

    private Path file(Group group) {
        return folder.resolve(group.id() + ".properties");
    }
}
