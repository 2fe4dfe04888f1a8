package dev.watchpost.slack;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.JsonLimits;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import okhttp3.WebSocket;
import okhttp3.WebSocketListener;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One WebSocket of Socket Mode. Workers store its envelopes, so that a slow store holds up neither pings nor presses. */
final class SocketConnection extends WebSocketListener {
    private static final Logger LOG = LoggerFactory.getLogger(SocketConnection.class);
    private static final int NORMAL_CLOSURE = 1000;

    private final Envelopes envelopes;
    private final Executor workers;
    private final Consumer<SocketConnection> onGone;
    private final CountDownLatch greetedOrEnding = new CountDownLatch(1);
    private final CountDownLatch ending = new CountDownLatch(1);
    private final CountDownLatch gone = new CountDownLatch(1);

    private @Nullable WebSocket socket;
    private @Nullable String failure;
    private boolean greeted;
    private boolean retired;
    private int inHand;

    SocketConnection(Envelopes envelopes, Executor workers, Consumer<SocketConnection> onGone) {
        this.envelopes = envelopes;
        this.workers = workers;
        this.onGone = onGone;
    }

    synchronized void open(OkHttpClient http, Request handshake) {
        socket = http.newWebSocket(handshake, this);
    }

    /** Says whether Slack greeted us. If it stays silent, the connection is given up. */
    boolean awaitHello(Duration timeout) throws InterruptedException {
        if (!greetedOrEnding.await(timeout.toNanos(), TimeUnit.NANOSECONDS)) {
            end("Slack sent no hello");
            cancel();
        }
        synchronized (this) {
            return greeted;
        }
    }

    /** Waits until another connection is needed, and gives the reason unless this is one of Slack's regular refreshes. */
    Optional<String> awaitEnd() throws InterruptedException {
        ending.await();
        synchronized (this) {
            return Optional.ofNullable(failure);
        }
    }

    void awaitGone(Duration timeout) throws InterruptedException {
        gone.await(timeout.toNanos(), TimeUnit.NANOSECONDS);
    }

    /** Closes the connection once all that it has in hand is acknowledged. */
    synchronized void retire() {
        retired = true;
        if (inHand == 0 && socket != null) {
            socket.close(NORMAL_CLOSURE, null);
        }
    }

    synchronized void cancel() {
        if (socket != null) {
            socket.cancel();
        }
    }

    @Override
    public void onMessage(WebSocket from, String text) {
        JsonNode message = JsonLimits.parseReply(text);
        String type = message.path("type").asText();
        if (message.path("envelope_id").isTextual()) {
            take(from, message);
        } else if (type.equals("hello")) {
            greet();
        } else if (type.equals("disconnect")) {
            boolean disabled = message.path("reason").asText().equals("link_disabled");
            end(disabled ? "Socket Mode is switched off in the app's settings" : null);
        } else if (message.isMissingNode()) {
            LOG.warn("Slack sent a message of {} characters that is not JSON, or is nested too deeply", text.length());
        }
    }

    @Override
    public void onClosing(WebSocket from, int code, String reason) {
        end("Slack closed the connection, with code " + code);
        from.close(NORMAL_CLOSURE, null);
    }

    @Override
    public void onClosed(WebSocket from, int code, String reason) {
        onGone.accept(this);
        gone.countDown();
    }

    @Override
    public void onFailure(WebSocket from, Throwable thrown, @Nullable Response response) {
        end("the connection failed ("
                + (response == null ? thrown.getClass().getSimpleName() : "HTTP " + response.code()) + ")");
        onClosed(from, 0, "");
    }

    private synchronized void take(WebSocket from, JsonNode envelope) {
        try {
            workers.execute(() -> store(from, envelope));
            inHand++;
        } catch (RejectedExecutionException e) {
            LOG.warn("Too much from Slack waits to be stored, so an envelope is not acknowledged");
        }
    }

    private void store(WebSocket from, JsonNode envelope) {
        try {
            if (envelopes.deliver(envelope)) {
                from.send(Json.object()
                        .set("envelope_id", envelope.path("envelope_id"))
                        .toString());
            }
        } finally {
            putDown();
        }
    }

    private synchronized void putDown() {
        inHand--;
        if (retired) {
            retire();
        }
    }

    private synchronized void greet() {
        greeted = true;
        greetedOrEnding.countDown();
    }

    /** The first reason stands. */
    private synchronized void end(@Nullable String why) {
        if (ending.getCount() > 0) {
            failure = why;
            ending.countDown();
            greetedOrEnding.countDown();
        }
    }
}
