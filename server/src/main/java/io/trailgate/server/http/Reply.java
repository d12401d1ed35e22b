package io.trailgate.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.javalin.http.Context;
import io.trailgate.core.Problem;
import io.trailgate.deployment.home.Message;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a route answers, and its envelope. */
public final class Reply {
    private static final String JSON = "application/json";

    private final int status;
    private final List<Message> messages;
    private final @Nullable Object response;
    private @Nullable List<String> text;
    private boolean enveloped = true;

    public Reply(int status, List<Message> messages, @Nullable Object response) {
        this.status = status;
        this.messages = messages;
        this.response = response;
    }

    /** A response of names and values, as {@link Json#of} takes them. */
    public static Reply of(String schema, @Nullable Object... pairs) {
        Map<String, @Nullable Object> response = Json.of("$schema", schema);
        response.putAll(Json.of(pairs));
        return new Reply(200, List.of(), response);
    }

    public static Reply collection(List<?> items) {
        return of("ogg:collection", "items", items);
    }

    /** Sent as it is to a client that accepts only text. */
    public static Reply lines(String schema, List<String> lines) {
        Reply reply = of(schema, "lines", lines);
        reply.text = lines;
        return reply;
    }

    /** A document with a format of its own, and no envelope. */
    public static Reply document(Object document) {
        Reply reply = new Reply(200, List.of(), document);
        reply.enveloped = false;
        return reply;
    }

    public static Reply done(List<Message> messages) {
        return new Reply(200, messages, null);
    }

    public static Reply done(String message) {
        return done(List.of(Message.info(message)));
    }

    public static Reply created(List<Message> messages) {
        return new Reply(201, messages, null);
    }

    public static Reply created(String message) {
        return created(List.of(Message.info(message)));
    }

    public static Reply refusal(List<Problem> problems) {
        return refusal(statusOf(problems.get(0)), problems);
    }

    public static Reply refusal(int status, List<Problem> problems) {
        return new Reply(status, problems.stream().map(Message::error).toList(), null);
    }

    private static int statusOf(Problem problem) {
        return switch (problem.code()) {
            case "NOT_LOGGED_IN" -> 401;
            case "FORBIDDEN" -> 403;
            case Problem.NOT_FOUND -> 404;
            case "WRONG_METHOD" -> 405;
            case Problem.ALREADY_EXISTS -> 409;
            case "TOO_LARGE" -> 413;
            case "TOO_MANY_LOGINS" -> 429;
            case "INTERNAL_ERROR", "OUT_OF_MEMORY" -> 500;
            default -> 400;
        };
    }

    public Reply with(Message message) {
        return new Reply(
                status, Stream.concat(messages.stream(), Stream.of(message)).toList(), response);
    }

    /** For the audit line: the status, and the code of a refusal. */
    public String outcome() {
        return status
                + (status < 400 ? "" : " " + messages.get(messages.size() - 1).code());
    }

    public void send(Context context) {
        context.status(status);
        if (status == 401) {
            context.header("WWW-Authenticate", "Basic realm=\"Trailgate\", charset=\"UTF-8\"");
        } else if (status == 429) {
            context.header("Retry-After", "60");
        }
        String accepted = Objects.toString(context.header("Accept"), "");
        List<String> lines = accepted.contains("text/plain") && !accepted.contains(JSON) ? text : null;
        byte[] body = lines == null
                ? Json.write(enveloped ? envelope(context.url()) : requireNonNull(response))
                : (String.join("\n", lines) + "\n").getBytes(UTF_8);
        context.contentType(lines == null ? JSON : "text/plain; charset=utf-8");
        context.res().setContentLength(body.length);
        try {
            // Not as Javalin's result, which it drops when it refuses a WebSocket.
            context.res().getOutputStream().write(body);
        } catch (IOException e) {
            // The caller has hung up, and there is nobody to tell.
        }
    }

    private Object envelope(String url) {
        return Json.of(
                "$schema",
                "api:standardResponse",
                "links",
                List.of(link("canonical", url), link("self", url)),
                "messages",
                messages.stream().map(Reply::describe).toList(),
                "response",
                Optional.ofNullable(response));
    }

    static Object link(String relation, String href) {
        return Json.of("rel", relation, "href", href, "mediaType", JSON);
    }

    public static Object describe(Message message) {
        return Json.of(
                "$schema",
                "ogg:message",
                "code",
                message.code(),
                "severity",
                message.severity().name(),
                "issued",
                message.issued(),
                "title",
                message.text(),
                "type",
                "about:blank");
    }
}
