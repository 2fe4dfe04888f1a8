package dev.watchpost.slack;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import okhttp3.Response;
import okhttp3.WebSocket;
import okhttp3.WebSocketListener;

/** Slack's side of Socket Mode, from its documentation: a token gets an address, and each address works once. */
final class LoopbackSocketMode implements AutoCloseable {
    static final String TOKEN = "xapp-made-up";

    /** One connection, as Slack sees it. */
    static final class Link extends WebSocketListener {
        final BlockingQueue<String> received = new LinkedBlockingQueue<>();
        final CountDownLatch closed = new CountDownLatch(1);
        private final Consumer<Link> onOpen;
        volatile WebSocket socket;

        Link(Consumer<Link> onOpen) {
            this.onOpen = onOpen;
        }

        @Override
        public void onOpen(WebSocket opened, Response response) {
            socket = opened;
            onOpen.accept(this);
        }

        @Override
        public void onMessage(WebSocket from, String text) {
            received.add(text);
        }

        @Override
        public void onClosing(WebSocket from, int code, String reason) {
            from.close(code, null);
            closed.countDown();
        }

        @Override
        public void onFailure(WebSocket from, Throwable thrown, Response response) {
            closed.countDown();
        }

        Link hello() {
            socket.send("{\"type\":\"hello\",\"num_connections\":1}");
            return this;
        }

        void disconnect(String reason) {
            socket.send("{\"type\":\"disconnect\",\"reason\":\"%s\"}".formatted(reason));
        }

        void deliver(String envelope, String type, String payload) {
            socket.send("{\"envelope_id\":\"%s\",\"type\":\"%s\",\"payload\":%s}".formatted(envelope, type, payload));
        }

        void expectAcknowledged(String envelope) throws InterruptedException {
            assertThat(received.poll(20, TimeUnit.SECONDS)).isEqualTo("{\"envelope_id\":\"" + envelope + "\"}");
        }

        void expectClosed() throws InterruptedException {
            assertThat(closed.await(20, TimeUnit.SECONDS)).isTrue();
        }
    }

    /** Answers to give to {@code apps.connections.open} before the proper one. */
    final Queue<String> nextAnswers = new LinkedBlockingQueue<>();

    private final MockWebServer server = new MockWebServer();
    private final Set<String> tickets = ConcurrentHashMap.newKeySet();
    private final BlockingQueue<Link> links = new LinkedBlockingQueue<>();

    LoopbackSocketMode() {
        server.setDispatcher(new Dispatcher() {
            @Override
            public MockResponse dispatch(RecordedRequest request) {
                if (request.getMethod().equals("POST") && request.getTarget().equals("/api/apps.connections.open")) {
                    return new MockResponse.Builder().body(open(request)).build();
                }
                return tickets.remove(request.getTarget())
                        ? new MockResponse.Builder()
                                .webSocketUpgrade(new Link(links::add))
                                .build()
                        : new MockResponse.Builder().code(401).build();
            }
        });
        try {
            server.start(InetAddress.getLoopbackAddress(), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String open(RecordedRequest request) {
        if (!("Bearer " + TOKEN).equals(request.getHeaders().get("Authorization"))) {
            return "{\"ok\":false,\"error\":\"invalid_auth\"}";
        }
        String ticket = "/link/?ticket=" + UUID.randomUUID();
        tickets.add(ticket);
        return requireNonNullElse(nextAnswers.poll(), "{\"ok\":true,\"url\":\"" + socketUrl(ticket) + "\"}");
    }

    String socketUrl(String path) {
        return "ws://127.0.0.1:" + server.getPort() + path;
    }

    String baseUrl() {
        return "http://127.0.0.1:" + server.getPort() + "/api/";
    }

    /** The next connection that is made. It has not been greeted. */
    Link accept() throws InterruptedException {
        return requireNonNull(links.poll(20, TimeUnit.SECONDS), "nobody connected");
    }

    @Override
    public void close() {
        server.close();
    }
}
