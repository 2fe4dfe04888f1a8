package dev.watchpost.slack;

import static java.util.Objects.requireNonNull;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.webhook.WebhookReceiver;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes Slack's events and button presses over a WebSocket that it opens itself, so that the host needs no public URL.
 * Each is acknowledged only once it is committed. With several nodes, Slack picks one for each delivery, and a repeat
 * is applied once. The trail calls the connection {@code slack-socket}. Start one on each node, after the runtime, and
 * close it before the runtime. Thread-safe.
 *
 * <pre>{@code
 * var socket = SlackSocketMode.builder().appToken(appToken).receiver(runtime).build();
 * socket.start();
 * }</pre>
 */
public final class SlackSocketMode implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(SlackSocketMode.class);

    private static final int WORKERS = 4;
    private static final int MAX_WAITING = 1_000;
    /** The longest wait between two attempts to connect, as a multiple of the first. */
    private static final int MAX_BACK_OFF = 32;

    private final String appToken;
    private final boolean needsTls;
    private final Duration timeout;
    private final Duration firstWait;
    private final SlackApi api;
    private final OkHttpClient http;
    private final ThreadPoolExecutor workers;
    private final Envelopes envelopes;
    private final Thread keeper = thread(this::keepConnected);
    private final Set<SocketConnection> open = ConcurrentHashMap.newKeySet();

    private volatile boolean closed;
    private volatile @Nullable String problem = "it has not connected yet";

    private SlackSocketMode(Builder builder, String appToken, Function<String, @Nullable WebhookReceiver> receivers) {
        this.appToken = appToken;
        this.needsTls = builder.baseUrl.isHttps();
        this.timeout = builder.timeout;
        this.firstWait = builder.firstWait;
        this.api = new SlackApi(builder.baseUrl, timeout);
        this.http = new OkHttpClient.Builder()
                .callTimeout(timeout)
                .pingInterval(timeout)
                .followRedirects(false)
                .build();
        this.workers = new ThreadPoolExecutor(
                WORKERS, WORKERS, 0, TimeUnit.SECONDS, new ArrayBlockingQueue<>(MAX_WAITING), SlackSocketMode::thread);
        this.envelopes = new Envelopes(receivers);
    }

    /** Starts describing a connection; the app-level token and a receiver must be set. */
    public static Builder builder() {
        return new Builder();
    }

    /**
     * Begins to connect, and returns at once. It connects again whenever the connection ends, cannot be made, or leaves
     * a ping unanswered for ten seconds, and waits up to 32 seconds between attempts. A second call does nothing.
     *
     * @throws IllegalStateException if it has been closed
     */
    public synchronized void start() {
        if (closed) {
            throw new IllegalStateException("Socket Mode has been closed");
        }
        if (keeper.getState() == Thread.State.NEW) {
            keeper.start();
        }
    }

    /** Why this node has no connection, in words that hold no secret; empty while it has one. */
    public Optional<String> problem() {
        return closed ? Optional.of("it has been closed") : Optional.ofNullable(problem);
    }

    /** Finishes and acknowledges what has arrived, waiting up to ten seconds for that, and disconnects. */
    @Override
    public synchronized void close() {
        closed = true;
        keeper.interrupt();
        open.forEach(SocketConnection::retire);
        try {
            long deadline = System.nanoTime() + timeout.toNanos();
            for (SocketConnection connection : open) {
                connection.awaitGone(Duration.ofNanos(deadline - System.nanoTime()));
            }
            workers.shutdown();
            workers.awaitTermination(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            open.forEach(SocketConnection::cancel);
            workers.shutdownNow();
            http.dispatcher().executorService().shutdown();
        }
    }

    private void keepConnected() {
        int backOff = 0;
        try {
            while (!closed) {
                long began = System.nanoTime();
                serveOneConnection();
                // One that ends as soon as it stands counts as a failure, or a server could make this spin.
                boolean lasted = System.nanoTime() - began
                        > firstWait.multipliedBy(MAX_BACK_OFF).toNanos();
                backOff = lasted ? 0 : Math.min(MAX_BACK_OFF, Math.max(1, backOff * 2));
                long wait = firstWait.toMillis() * backOff;
                Thread.sleep(ThreadLocalRandom.current().nextLong(wait / 2, wait + 1));
            }
        } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
        }
    }

    /** Returns when another connection is needed. One that Slack is about to replace serves until the next one stands. */
    private void serveOneConnection() throws InterruptedException {
        try {
            SocketConnection connection = new SocketConnection(envelopes, workers, open::remove);
            Request handshake = handshake();
            open.add(connection);
            connection.open(http, handshake);
            if (closed) {
                connection.cancel();
            } else if (connection.awaitHello(timeout)) {
                open.stream().filter(other -> other != connection).forEach(SocketConnection::retire);
                report(null);
            }
            connection.awaitEnd().ifPresent(this::report);
        } catch (SlackFailure failure) {
            report(String.valueOf(failure.getMessage()));
        }
    }

    /** The address holds a ticket that lets anybody read the app's events, so it is never logged. */
    private Request handshake() {
        String url = api.call(appToken, "apps.connections.open", Map.of())
                .path("url")
                .asText();
        HttpUrl parsed = url.startsWith("ws") ? HttpUrl.parse("http" + url.substring("ws".length())) : null;
        if (parsed == null || (needsTls && !parsed.isHttps())) {
            throw SlackFailure.passing("apps.connections.open: Slack's reply had no wss address");
        }
        return new Request.Builder().url(parsed).build();
    }

    private void report(@Nullable String now) {
        if (!closed && !Objects.equals(problem, now)) {
            if (now == null) {
                LOG.info("Connected to Slack in Socket Mode");
            } else {
                LOG.warn("Slack's buttons and events do not reach this node until it connects again: {}", now);
            }
        }
        problem = now;
    }

    private static Thread thread(Runnable work) {
        Thread thread = new Thread(work, "watchpost-slack-socket");
        thread.setDaemon(true);
        return thread;
    }

    /** Builds a {@link SlackSocketMode}. A bad setting is an {@link InvalidInputException}. Not thread-safe. */
    public static final class Builder {
        private @Nullable String appToken;
        private @Nullable Function<String, @Nullable WebhookReceiver> receivers;
        private HttpUrl baseUrl = SlackApi.address(SlackApi.DEFAULT_ADDRESS);
        private Duration timeout = Duration.ofSeconds(10);
        private Duration firstWait = Duration.ofSeconds(1);

        private Builder() {}

        /** Sets the app-level token ({@code xapp-…}), which needs the scope {@code connections:write}. */
        public Builder appToken(String token) {
            if (token == null || !Workspace.isToken(token) || !token.strip().startsWith("xapp-")) {
                throw new InvalidInputException(
                        "Slack appToken",
                        "must be an app-level token, which starts with xapp-; the bot token is another one");
            }
            this.appToken = token.strip();
            return this;
        }

        /** Sets who gets everything that arrives: the runtime, or one tenant's scope. */
        public Builder receiver(WebhookReceiver receiver) {
            requireNonNull(receiver);
            return receiverPerTeam(team -> receiver);
        }

        /**
         * Sets how a receiver is found by a workspace's id, such as {@code T012AB3CD}, for an app that serves several
         * tenants. Null drops what arrived, and an exception leaves it unacknowledged.
         */
        public Builder receiverPerTeam(Function<String, @Nullable WebhookReceiver> receivers) {
            this.receivers = requireNonNull(receivers, "receivers");
            return this;
        }

        /** Sets the address of the Web API; {@code https://slack.com/api/} by default. */
        public Builder baseUrl(String baseUrl) {
            this.baseUrl = SlackApi.address(baseUrl);
            return this;
        }

        /** @param timeout for a call, for the greeting, and for the answer to a ping */
        Builder timing(Duration timeout, Duration firstWait) {
            this.timeout = timeout;
            this.firstWait = firstWait;
            return this;
        }

        /** A connection that has not started: no thread runs, and Slack has not been called. */
        public SlackSocketMode build() {
            if (appToken == null || receivers == null) {
                throw new InvalidInputException("Slack Socket Mode", "needs appToken(...) and receiver(...)");
            }
            return new SlackSocketMode(this, appToken, receivers);
        }
    }
}
