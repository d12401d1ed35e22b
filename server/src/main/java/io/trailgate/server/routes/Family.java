package io.trailgate.server.routes;

import io.trailgate.deployment.Deployment;
import io.trailgate.deployment.home.Group;
import java.util.Locale;

/** The two collections of groups that have a parameter file. The names are the Admin Client's words. */
enum Family {
    EXTRACT("Extract group"),
    REPLICAT("Replicat group");

    private final String word;

    Family(String word) {
        this.word = word;
    }

    String singular() {
        return name().toLowerCase(Locale.ROOT);
    }

    String resource() {
        return singular() + "s";
    }

    boolean holds(Group.Kind kind) {
        return this == EXTRACT ? kind.isExtract() : kind == Group.Kind.REPLICAT;
    }

    Group named(Deployment deployment, String name) {
        return deployment.groups().named(word, this::holds, name);
    }
}
