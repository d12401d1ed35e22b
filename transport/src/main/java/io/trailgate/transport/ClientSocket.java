package io.trailgate.transport;

import java.io.IOException;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Joins the JDK's WebSocket client to a link. */
final class ClientSocket implements WebSocket.Listener, FedLink.Outlet {
    private final FedLink link = new FedLink(this);

    /** One byte more than a frame may have, so that the link sees and refuses a longer one. */
    private final ByteBuffer message = ByteBuffer.allocate(Link.LARGEST_FRAME + 1);

    private final CompletableFuture<WebSocket> opened = new CompletableFuture<>();
    private volatile CompletableFuture<?> sending = new CompletableFuture<>();
    private volatile boolean closed;

    Link link() {
        return link;
    }

    @Override
    public void onOpen(WebSocket socket) {
        opened.complete(socket);
        socket.request(1);
    }

    @Override
    public @Nullable CompletionStage<?> onBinary(WebSocket socket, ByteBuffer part, boolean last) {
        message.put(part.slice(part.position(), Math.min(part.remaining(), message.remaining())));
        if (last || !message.hasRemaining()) {
            link.feed(message.flip());
            message.clear();
        }
        socket.request(1);
        return null;
    }

    @Override
    public @Nullable CompletionStage<?> onText(WebSocket socket, CharSequence text, boolean last) {
        // The protocol has no text, and an empty frame is refused as malformed.
        return onBinary(socket, ByteBuffer.allocate(0), true);
    }

    @Override
    public @Nullable CompletionStage<?> onClose(WebSocket socket, int status, String reason) {
        link.lost("the other end closed it" + (reason.isEmpty() ? "" : " (" + reason + ")"));
        return null;
    }

    @Override
    public void onError(WebSocket socket, Throwable error) {
        link.lost(PathProblems.reason(error));
    }

    @Override
    public void send(ByteBuffer frame) throws IOException {
        CompletableFuture<?> sent = opened.join().sendBinary(frame, true);
        sending = sent;
        if (closed) {
            sent.cancel(false);
        }
        try {
            sent.join();
        } catch (CompletionException | CancellationException e) {
            throw new IOException("it was closed during a send", e);
        }
    }

    @Override
    public void close() {
        closed = true;
        var unused = opened.thenAccept(WebSocket::abort);
        sending.cancel(false);
    }
}
