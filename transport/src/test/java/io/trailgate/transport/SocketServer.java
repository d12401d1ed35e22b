package io.trailgate.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.Javalin;
import io.javalin.http.Context;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.eclipse.jetty.websocket.api.Callback;
import org.eclipse.jetty.websocket.api.Session;

/** A WebSocket server on loopback that makes a link of each connection to {@code /path}. */
final class SocketServer implements AutoCloseable {
    static final String PASSWORD = "pässword";

    final BlockingQueue<Link> links = new LinkedBlockingQueue<>();
    private final Map<Session, FedLink> open = new ConcurrentHashMap<>();
    private final Javalin server;

    /** With a key store it speaks TLS. */
    SocketServer(Path keyStore) {
        server = Javalin.create(config -> {
                    config.jetty.addConnector((jetty, http) -> {
                        SslContextFactory.Server tls = keyStore == null ? null : new SslContextFactory.Server();
                        if (tls != null) {
                            tls.setKeyStorePath(keyStore.toString());
                            tls.setKeyStorePassword("changeit");
                        }
                        ServerConnector connector = new ServerConnector(jetty, tls);
                        connector.setHost("127.0.0.1");
                        return connector;
                    });
                    config.jetty.modifyWebSocketServletFactory(factory -> {
                        factory.setMaxBinaryMessageSize(Link.LARGEST_FRAME);
                        factory.setInputBufferSize(64 << 10);
                    });
                    config.routes.wsBeforeUpgrade(request -> {
                        String login =
                                "Basic " + Base64.getEncoder().encodeToString(("ann:" + PASSWORD).getBytes(UTF_8));
                        if (!login.equals(request.header("Authorization"))) {
                            refuse(request, 401, "{\"messages\":[{\"title\":\"Wrong password\"}]}");
                        } else if (request.queryParam("status") != null) {
                            refuse(request, Integer.parseInt(request.queryParam("status")), "Not now");
                        }
                    });
                    config.routes.ws("/path", socket -> {
                        socket.onConnect(it -> {
                            open.put(it.session, new FedLink(outlet(it.session)));
                            links.add(open.get(it.session));
                        });
                        socket.onBinaryMessage(it -> open.get(it.session).feed(it.data()));
                        socket.onClose(it -> open.remove(it.session).lost("closed"));
                    });
                })
                .start();
    }

    /** Javalin drops the result of a refused upgrade, so the body goes straight to the response. */
    private static void refuse(Context request, int status, String body) throws IOException {
        request.status(status).res().getOutputStream().write(body.getBytes(UTF_8));
        request.skipRemainingHandlers();
    }

    private static FedLink.Outlet outlet(Session session) {
        return new FedLink.Outlet() {
            @Override
            public void send(ByteBuffer frame) throws IOException {
                try {
                    Callback.Completable.with(sent -> session.sendBinary(frame, sent))
                            .join();
                } catch (CompletionException e) {
                    throw new IOException(e);
                }
            }

            @Override
            public void close() {
                session.disconnect();
            }
        };
    }

    int port() {
        return server.port();
    }

    @Override
    public void close() {
        server.stop();
    }
}
