package io.trailgate.server;

import static java.util.Objects.requireNonNull;

import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.websocket.WsConfig;
import io.javalin.websocket.WsContext;
import io.trailgate.admin.Caller;
import io.trailgate.admin.Role;
import io.trailgate.core.Background;
import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import io.trailgate.deployment.Deployment;
import io.trailgate.deployment.home.Group;
import io.trailgate.deployment.home.Message;
import io.trailgate.deployment.work.Call;
import io.trailgate.server.access.Gate;
import io.trailgate.server.http.Request;
import io.trailgate.server.http.RouteTable;
import io.trailgate.transport.FedLink;
import io.trailgate.transport.Link;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.websocket.api.Callback;
import org.eclipse.jetty.websocket.api.Session;
import org.eclipse.jetty.websocket.core.server.WebSocketServerComponents;

/** Answers the paths and pumps of other deployments. */
final class PathSockets {
    private static final String END = "trailgate.end";

    /** A refusal after which the caller is to dial again. */
    static final class NotNow extends ProblemException {
        private static final long serialVersionUID = 1;

        NotNow(ProblemException cause) {
            super(cause.problems(), cause);
        }
    }

    /** A call that was accepted. */
    private record End(String user, Consumer<Link> taker) {}

    private record Open(String user, FedLink link) {}

    private final Deployment deployment;
    private final Gate gate;
    private final Map<Session, Open> open = new ConcurrentHashMap<>();

    PathSockets(Deployment deployment, Gate gate) {
        this.deployment = deployment;
        this.gate = gate;
    }

    void install(JavalinConfig config) {
        AtomicReference<ServletContextHandler> servlets = new AtomicReference<>();
        config.jetty.modifyServletContextHandler(servlets::set);
        config.jetty.modifyWebSocketServletFactory(factory -> {
            factory.setMaxBinaryMessageSize(Link.LARGEST_FRAME);
            factory.setMaxFrameSize(Link.LARGEST_FRAME);
            factory.setMaxTextMessageSize(1);
            factory.setInputBufferSize(64 << 10);
            factory.setIdleTimeout(Duration.ofMinutes(5));
            // Blocks are compressed already.
            WebSocketServerComponents.getWebSocketComponents(requireNonNull(servlets.get()))
                    .getExtensionRegistry()
                    .unregister("permessage-deflate");
        });
        config.routes.wsBeforeUpgrade(this::answer);
        for (String prefix : RouteTable.PREFIXES) {
            config.routes.ws(prefix + "/targets", this::carry);
            config.routes.ws(prefix + "/sources", this::carry);
        }
    }

    private void answer(Context call) {
        Caller caller = gate.admit(call, true);
        Request.require(caller, Role.OPERATOR);
        Group.Kind kind = call.path().matches(".*/targets/*") ? Group.Kind.RECVPATH : Group.Kind.DISTPATH;
        try {
            call.attribute(END, new End(caller.user(), deployment.paths().answer(kind, Call.parse(call::queryParam))));
        } catch (ProblemException e) {
            throw e.problem().code().equals(Problem.WRONG_STATE) ? new NotNow(e) : e;
        }
        Dispatcher.audit(deployment, caller, call, "101, for trail " + call.queryParam("trail"));
    }

    private void carry(WsConfig socket) {
        socket.onConnect(connection -> {
            End end = requireNonNull(connection.<End>attribute(END));
            FedLink link = new FedLink(outlet(connection.session));
            open.put(connection.session, new Open(end.user(), link));
            // Taking a link may wait for the path's last run to end, and this thread must go on reading.
            Background.detach("path", () -> hand(link, end));
        });
        socket.onBinaryMessage(frame -> linkOf(frame).ifPresent(link -> link.feed(frame.data())));
        socket.onError(failure -> lose(failure, "the other end stopped, or the network failed"));
        socket.onClose(closing -> lose(closing, "the other end closed it"));
    }

    private void hand(FedLink link, End end) {
        try {
            end.taker().accept(link);
        } catch (RuntimeException e) {
            link.close();
            deployment.announce(Message.error(
                    e instanceof ProblemException known ? known.problem() : Problem.ofFault(e, "this line")));
        }
    }

    private Optional<FedLink> linkOf(WsContext connection) {
        return Optional.ofNullable(open.get(connection.session)).map(Open::link);
    }

    private void lose(WsContext connection, String why) {
        linkOf(connection).ifPresent(link -> link.lost(why));
        open.remove(connection.session);
    }

    /** Ends the paths that are logged in as that user, who must then log in again. */
    void drop(String user) {
        open.values().stream()
                .filter(each -> each.user().equals(user))
                .forEach(each -> each.link().close());
    }

    /** Frees the threads that wait to feed a link. */
    void dropAll() {
        open.values().forEach(each -> each.link().close());
    }

    private static FedLink.Outlet outlet(Session session) {
        return new FedLink.Outlet() {
            @Override
            public void send(ByteBuffer frame) throws IOException {
                try {
                    Callback.Completable.with(sent -> session.sendBinary(frame, sent))
                            .join();
                } catch (CompletionException e) {
                    throw new IOException("the connection has ended", e);
                }
            }

            @Override
            public void close() {
                session.disconnect();
            }
        };
    }
}
