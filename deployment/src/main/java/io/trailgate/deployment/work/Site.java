package io.trailgate.deployment.work;

import io.trailgate.core.DatabaseUrl;
import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import io.trailgate.core.StopSignal;
import io.trailgate.core.connector.Source;
import io.trailgate.core.connector.Target;
import io.trailgate.core.connector.Upkeep;
import io.trailgate.core.settings.Alias;
import io.trailgate.deployment.home.Databases;
import io.trailgate.deployment.home.Group;
import io.trailgate.deployment.home.Home;
import io.trailgate.deployment.home.LogFile;
import io.trailgate.deployment.home.Message;
import java.util.function.Consumer;

/**
 * What all groups of a deployment share.
 *
 * @param console hears what the groups tell, for whoever watches the process
 */
public record Site(Home home, Databases databases, RunOptions options, Consumer<String> console) {
    public Source source(Group group, Alias login, StopSignal stop) {
        return databasesOf(group).source(url(login), stop);
    }

    /** Set up for the Replicat's checkpoint table. */
    public Target target(Group replicat, Alias login, StopSignal stop) {
        Target target = databasesOf(replicat).target(url(login), stop);
        try {
            replicat.get(Group.CHECKPOINT_TABLE).ifPresent(target::keepCheckpointsIn);
            return target;
        } catch (RuntimeException e) {
            target.close();
            throw e;
        }
    }

    public Upkeep upkeep(Group group, Alias login, StopSignal stop) {
        return databasesOf(group).upkeep(url(login), stop);
    }

    public DatabaseUrl url(Alias login) {
        return home.credentials().get(login).url(databases.engine());
    }

    private Databases databasesOf(Group group) {
        return group.get(Group.PIPELINE) ? databases : databases.withoutEnvironment();
    }

    /** A full disk must not stop what could free it. */
    public void log(LogFile file, Object line) {
        try {
            file.append(line.toString());
        } catch (ProblemException e) {
            console.accept(e.problem().what());
        }
    }

    /** For work that nobody waits for: its failure goes into the message log. */
    public void despiteFailure(Runnable work) {
        try {
            work.run();
        } catch (ProblemException e) {
            announce(Message.error(e.problem()));
        } catch (RuntimeException e) {
            announce(Message.error(Problem.ofFault(e, "this line")));
        }
    }

    /** Writes into the message log, and returns the message. */
    public Message announce(Message message) {
        log(home.messages(), message);
        return message;
    }
}
