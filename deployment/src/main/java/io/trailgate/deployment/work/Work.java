package io.trailgate.deployment.work;

import io.trailgate.core.settings.Reporting;
import io.trailgate.deployment.home.Group;
import java.util.List;

/** What a group does in one run. Making it reads the group's parameters, and refuses if they are wrong. */
public interface Work {
    /** Returns when the supervisor's signal is raised, or when there is nothing left to do. */
    void run(Supervisor supervisor);

    /** Parameters that were accepted, but have no effect. */
    default List<String> notices() {
        return List.of();
    }

    default Reporting reporting() {
        return Reporting.NONE;
    }

    /** Called about every second while it runs, from another thread. It must not wait. */
    default void tick(Supervisor supervisor) {}

    static Work of(Site site, Group group) {
        return switch (group.kind()) {
            case EXTRACT -> new CaptureWork(site, group);
            case LOAD -> new LoadWork(site, group);
            case PUMP -> SendWork.ofPump(site, group);
            case REPLICAT -> new ApplyWork(site, group);
            case DISTPATH -> SendWork.ofPath(site, group);
            case RECVPATH -> ReceiveWork.dialling(site, group);
        };
    }
}
