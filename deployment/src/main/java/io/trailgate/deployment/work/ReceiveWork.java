package io.trailgate.deployment.work;

import io.trailgate.core.Csn;
import io.trailgate.deployment.home.Group;
import io.trailgate.transport.Link;
import io.trailgate.transport.Progress;
import io.trailgate.transport.Receiver;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** The receiving end of a path. */
public final class ReceiveWork implements PathWork {
    private final String trail;
    private final Dialler dialler;
    private final Receiver receiver;
    private volatile Consumer<String> report = line -> {};

    private ReceiveWork(Site site, Group path, Dialler dialler) {
        this.dialler = dialler;
        trail = path.get(Group.OUTPUTS).get(0).trail();
        receiver = new Receiver(site.home().trail(trail), line -> report.accept(line));
    }

    public static ReceiveWork passive(Site site, Group path, Link link) {
        return new ReceiveWork(site, path, Dialler.once(link));
    }

    static ReceiveWork dialling(Site site, Group path) {
        PathUri source = PathUri.parse(path.get(Group.SOURCE_URI));
        Call call = Call.of(path, source.trail(), Call.shippingOf(path));
        return new ReceiveWork(site, path, stop -> source.dial(site, "sources", call, path.get(Group.LOGIN), stop));
    }

    @Override
    public void run(Supervisor supervisor) {
        report = supervisor.meter()::report;
        supervisor.meter().running("receiving");
        try {
            supervisor.persist(connected -> dialler.next(supervisor.signal())
                    .ifPresent(link -> receiver.run(link, connected, supervisor.signal())));
        } finally {
            tick(supervisor);
        }
    }

    /** How far the source trail is durable now, if the sender answers. */
    public Optional<Csn> sourceEnd() {
        return receiver.sourceEnd(Duration.ofSeconds(5));
    }

    @Override
    public Map<String, Progress> progress() {
        return Map.of(trail, receiver.progress());
    }
}
