package io.trailgate.deployment.work;

import static java.util.Objects.requireNonNull;

import io.trailgate.core.Background;
import io.trailgate.core.StopSignal;
import io.trailgate.core.settings.Output;
import io.trailgate.deployment.home.Group;
import io.trailgate.engine.Workers;
import io.trailgate.trail.Trail;
import io.trailgate.transport.Link;
import io.trailgate.transport.Links;
import io.trailgate.transport.Progress;
import io.trailgate.transport.Receiver;
import io.trailgate.transport.Sender;
import io.trailgate.transport.Shipping;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A pump, or the sending end of a path. Each trail that it writes has a thread of its own, and holds up no other. */
public final class SendWork implements PathWork {
    private record Leg(String trail, Shipping shipping, Dialler dialler) {}

    private final Site site;
    private final Group group;
    private final List<Leg> legs;
    private final List<String> notices;
    private final Map<String, Sender> senders = new LinkedHashMap<>();
    private volatile Consumer<String> report = line -> {};

    private SendWork(Site site, Group group, List<Leg> legs, List<String> notices) {
        this.site = site;
        this.group = group;
        this.legs = legs;
        this.notices = notices;
        for (Leg leg : legs) {
            Path folder = site.home().workFolder(group).resolve(leg.trail().replace('/', '.'));
            senders.put(leg.trail(), new Sender(input(), leg.shipping(), folder, line -> report.accept(line)));
        }
    }

    static SendWork ofPath(Site site, Group path) {
        PathUri target = PathUri.parse(path.get(Group.TARGET_URI));
        Call call = Call.of(path, target.trail(), Call.shippingOf(path));
        Dialler dialler = stop -> target.dial(site, "targets", call, path.get(Group.LOGIN), stop);
        return new SendWork(site, path, List.of(new Leg(target.trail(), call.shipping(), dialler)), List.of());
    }

    public static SendWork passive(Site site, Group path, Link link) {
        return new SendWork(
                site, path, List.of(new Leg(path.name(), Call.shippingOf(path), Dialler.once(link))), List.of());
    }

    static SendWork ofPump(Site site, Group pump) {
        ExtractPlan plan = ExtractPlan.read(site, pump);
        List<Leg> legs = new ArrayList<>();
        for (Output output : plan.settings().outputs()) {
            Output.Remote remote = output.remote();
            Shipping shipping = new Shipping(
                    plan.settings().tablesOf(output),
                    pump.get(Group.BEGIN_AFTER).orElse(null),
                    remote != null && remote.compress(),
                    output.encrypted());
            if (remote == null) {
                legs.add(new Leg(
                        output.trail(),
                        shipping,
                        stop -> Optional.of(receiveHere(site.home().trail(output.trail()), stop))));
            } else {
                PathUri target = new PathUri(
                        remote.tls() ? "wss" : "ws",
                        remote.host(),
                        remote.port(),
                        output.trail(),
                        Optional.ofNullable(remote.login()));
                Call call = Call.of(pump, output.trail(), shipping);
                legs.add(new Leg(
                        remote.host() + ":" + remote.port() + "/" + output.trail(),
                        shipping,
                        stop -> target.dial(site, "targets", call, Optional.empty(), stop)));
            }
        }
        return new SendWork(site, pump, legs, plan.notices());
    }

    /** The link is closed only once the trail is, so that no second writer can meet the first. */
    private static Link receiveHere(Trail trail, StopSignal stop) {
        Links.Pair pair = Links.local();
        Background receiver =
                new Background("local receiver", () -> new Receiver(trail, line -> {}).run(pair.far(), () -> {}, stop));
        return new Link() {
            @Override
            public void send(ByteBuffer frame) {
                pair.near().send(frame);
            }

            @Override
            public @Nullable ByteBuffer receive(Duration patience) {
                return pair.near().receive(patience);
            }

            @Override
            public void close() {
                pair.near().close();
                receiver.awaitEnd(Duration.ofMinutes(1));
            }
        };
    }

    private Trail input() {
        return site.home().trail(group.get(Group.INPUT));
    }

    @Override
    public void run(Supervisor supervisor) {
        report = supervisor.meter()::report;
        input().recover();
        supervisor.meter().running("sending");
        StopSignal end = new StopSignal();
        StopSignal.Subscription relay = supervisor.signal().onRaise(end::raise);
        try (relay) {
            Workers.share(group.name(), legs.size(), legs, next -> {
                try {
                    next.get().ifPresent(leg -> ship(leg, supervisor, end));
                } finally {
                    end.raise();
                }
            });
        } finally {
            tick(supervisor);
        }
    }

    private void ship(Leg leg, Supervisor supervisor, StopSignal end) {
        Sender sender = requireNonNull(senders.get(leg.trail()));
        String name = legs.size() == 1 ? group.name() : group.name() + " to " + leg.trail();
        supervisor.persist(
                name, end, connected -> leg.dialler().next(end).ifPresent(link -> sender.run(link, connected, end)));
    }

    @Override
    public Map<String, Progress> progress() {
        Map<String, Progress> progress = new LinkedHashMap<>();
        senders.forEach((trail, sender) -> progress.put(trail, sender.progress()));
        return progress;
    }

    @Override
    public List<String> notices() {
        return notices;
    }
}
