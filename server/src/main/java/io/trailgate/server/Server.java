package io.trailgate.server;

import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.util.JavalinException;
import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import io.trailgate.deployment.Deployment;
import io.trailgate.server.access.Gate;
import io.trailgate.server.access.Identity;
import io.trailgate.server.access.Logins;
import io.trailgate.server.access.Users;
import io.trailgate.server.routes.Api;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import javax.net.ssl.SSLContext;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.ssl.SslContextFactory;

/** A deployment's one port: the REST API and the ends of paths. */
public final class Server implements AutoCloseable {
    public static final String PASSWORD_VARIABLE = "TRAILGATE_ADMIN_PASSWORD";

    private final Listening listening;
    private final PathSockets sockets;
    private final Javalin javalin;

    /**
     * Returns once it listens.
     *
     * @param console hears what whoever starts it must know
     */
    public Server(
            Deployment deployment, Listening listening, Map<String, String> environment, Consumer<String> console) {
        this.listening = listening;
        Users users = new Users(deployment.home());
        if (users.all().isEmpty()) {
            resetAdmin(users, environment, console);
        }
        Optional<Identity> identity = listening.tls()
                ? listening
                        .identity()
                        .or(() -> Optional.of(Identity.own(deployment.home(), listening.address(), console)))
                : Optional.empty();
        Optional<SSLContext> tls = identity.map(Identity::context);
        Gate gate = new Gate(new Logins(users, InstantSource.system(), deployment::announce));
        sockets = new PathSockets(deployment, gate);
        javalin = Javalin.create(config -> {
            config.startup.showJavalinBanner = false;
            config.startup.startupWatcherEnabled = false;
            config.http.compressionStrategy = CompressionStrategy.NONE;
            config.jetty.addConnector((jetty, http) -> {
                http.setSendServerVersion(false);
                // Whether the certificate names the host is for the client to judge.
                http.addCustomizer(new SecureRequestCustomizer(false));
                ServerConnector connector = new ServerConnector(
                        jetty, tls.map(Server::secure).orElse(null), new HttpConnectionFactory(http));
                connector.setHost(listening.address().getHostAddress());
                connector.setPort(listening.port());
                return connector;
            });
            sockets.install(config);
            new Dispatcher(deployment, gate).install(config, Api.routes(deployment, users, identity, sockets::drop));
        });
        try {
            javalin.start();
        } catch (JavalinException e) {
            Throwable cause = e;
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            throw new Problem(
                            "CANNOT_LISTEN",
                            "Cannot listen on port " + listening.port() + " of "
                                    + listening.address().getHostAddress() + ": " + cause.getMessage() + ".",
                            "Give another --port or --listen, or stop what uses that port.")
                    .stop(e);
        }
        console.accept("Listening on " + url());
    }

    private static SslContextFactory.Server secure(SSLContext context) {
        SslContextFactory.Server factory = new SslContextFactory.Server();
        factory.setSslContext(context);
        return factory;
    }

    /** Gives the user {@code admin} the role Security, and the environment's password or else a random one. */
    public static void resetAdmin(Users users, Map<String, String> environment, Consumer<String> console) {
        String given = Optional.ofNullable(environment.get(PASSWORD_VARIABLE))
                .filter(text -> !text.isEmpty())
                .orElse(null);
        try {
            String password = users.resetFirst(given);
            console.accept("User " + Users.FIRST + " has the password "
                    + (given == null ? password + "\nIt is not shown again." : "from " + PASSWORD_VARIABLE + "."));
        } catch (ProblemException e) {
            Problem problem = e.problem();
            throw given == null
                    ? e
                    : new Problem(
                                    problem.code(),
                                    PASSWORD_VARIABLE + " was not taken. " + problem.what(),
                                    problem.remedy())
                            .stop(e);
        }
    }

    public String url() {
        String host = listening.address().getHostAddress();
        return (listening.tls() ? "https://" : "http://") + (host.contains(":") ? "[" + host + "]" : host) + ":"
                + javalin.port();
    }

    @Override
    public void close() {
        sockets.dropAll();
        javalin.stop();
    }
}
