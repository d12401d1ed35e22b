package io.trailgate.deployment;

import io.trailgate.core.Folders;
import io.trailgate.core.ProblemException;
import io.trailgate.core.settings.NamePattern;
import io.trailgate.core.settings.TrailName;
import io.trailgate.deployment.home.Labels;
import io.trailgate.deployment.home.Message;
import io.trailgate.deployment.home.Stored;
import io.trailgate.deployment.work.Chore;
import io.trailgate.deployment.work.Site;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Purges trails on a schedule. A trail that no task covers is purged all the same, an hour behind its slowest reader,
 * unless it has no reader yet.
 */
public final class Tasks {
    /** The trails are names or wildcards. */
    public record Task(
            String name, boolean enabled, String description, Duration every, List<String> trails, Trails.Keep keep) {
        boolean covers(String trail) {
            return trails.stream().anyMatch(given -> {
                NamePattern pattern = new NamePattern(given, false);
                return pattern.hasWildcard()
                        ? pattern.matches(trail)
                        : TrailName.of(given).equals(trail);
            });
        }
    }

    private final Site site;
    private final Trails trails;
    private final Map<Task, Chore> schedule = new HashMap<>();

    Tasks(Site site, Trails trails) {
        this.site = site;
        this.trails = trails;
    }

    public List<Task> all() {
        return Folders.list(folder()).stream()
                .filter(file -> file.toString().endsWith(".properties"))
                .flatMap(file -> Stored.read(file).stream())
                .map(stored -> new Task(
                        stored.get("name"),
                        Boolean.parseBoolean(stored.get("enabled")),
                        stored.get("description"),
                        Duration.parse(stored.get("every")),
                        stored.get("trails").lines().toList(),
                        new Trails.Keep(
                                Duration.parse(stored.get("keepAge")), Integer.parseInt(stored.get("keepFiles")))))
                .toList();
    }

    public Task get(String name) {
        return all().stream()
                .filter(task -> task.name().equals(name))
                .findFirst()
                .orElseThrow(() -> Labels.missing(
                        "task", name, all().stream().map(Task::name).toList()));
    }

    public synchronized void add(Task task) {
        if (Files.exists(file(task.name()))) {
            throw Labels.taken("task", task.name());
        }
        put(task);
    }

    public synchronized void put(Task task) {
        task.trails().stream()
                .filter(name -> !new NamePattern(name, false).hasWildcard())
                .forEach(TrailName::of);
        Folders.create(folder());
        new Stored(file(task.name()))
                .set("name", task.name())
                .set("enabled", task.enabled())
                .set("description", task.description())
                .set("every", task.every())
                .set("trails", String.join("\n", task.trails()))
                .set("keepAge", task.keep().age())
                .set("keepFiles", task.keep().files())
                .write();
    }

    public synchronized void delete(String name) {
        Folders.delete(file(get(name).name()));
    }

    /** Of several tasks that cover a trail, each keeps what any of them would. */
    public synchronized void runDue() {
        List<Task> enabled = all().stream().filter(Task::enabled).toList();
        schedule.keySet().retainAll(enabled);
        Set<Task> due = new HashSet<>();
        enabled.forEach(task ->
                schedule.computeIfAbsent(task, each -> new Chore(each.every())).ifDue(() -> due.add(task)));
        for (String trail : trails.names()) {
            List<Task> covering =
                    enabled.stream().filter(task -> task.covers(trail)).toList();
            if (covering.isEmpty()
                    ? !site.home().groups().readersOf(trail).isEmpty()
                    : covering.stream().anyMatch(due::contains)) {
                purge(
                        trail,
                        covering.stream()
                                .map(Task::keep)
                                .reduce((a, b) -> new Trails.Keep(
                                        Collections.max(List.of(a.age(), b.age())), Math.max(a.files(), b.files())))
                                .orElse(new Trails.Keep(site.options().trailRetention(), 1)));
            }
        }
    }

    private void purge(String trail, Trails.Keep keep) {
        try {
            trails.purge(trail, keep);
        } catch (ProblemException e) {
            site.announce(Message.warning(
                    "Trail " + trail + " was not purged. " + e.problem().what()));
        }
    }

    private Path folder() {
        return site.home().configFolder().resolve("tasks");
    }

    private Path file(String name) {
        return folder().resolve(Labels.plain("task", name) + ".properties");
    }
}
