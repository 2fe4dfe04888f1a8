package dev.watchpost.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.watchpost.internal.JsonLimits;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A stand-in for Slack's Web API on a loopback port, written from Slack's documentation. It enforces Slack's limits on
 * messages, never drops a duplicate, and fails when it is told to. Thread-safe.
 *
 * <pre>{@code
 * try (var slack = LoopbackSlack.start()) {
 *     slack.addChannel("#alerts");
 *     slack.failNext(LoopbackSlack.Fault.LOST_REPLY);
 *     var notifier = SlackNotifier.builder().token(LoopbackSlack.TOKEN).baseUrl(slack.baseUrl()).build();
 *     // ... run the agent ...
 *     assertThat(slack.messages()).hasSize(1);
 * }
 * }</pre>
 */
public final class LoopbackSlack implements AutoCloseable {
    /** The only token that it accepts. */
    public static final String TOKEN = "xoxb-made-up";

    private static final String SCOPES =
            "chat:write,im:write,channels:history,groups:history,im:history,channels:read,groups:read";

    private static final String POST = "chat.postMessage";

    /** A way for a call to go wrong. */
    public enum Fault {
        /** Nothing is done; HTTP 429 with {@code Retry-After: 1}. */
        RATE_LIMITED,
        /** Nothing is done; the connection closes without a reply. */
        LOST_REQUEST,
        /** Nothing is done; HTTP 503 with {@code Retry-After: 0}, which tempts an HTTP client to repeat the call. */
        UNAVAILABLE,
        /** The call takes effect; the connection closes without a reply. */
        LOST_REPLY,
        /** The call takes effect; the connection stays open without a reply. */
        HANG,
        /** The call takes effect; HTTP 500. */
        SERVER_ERROR,
        /** The call takes effect; HTTP 200 with the error {@code internal_error}. */
        INTERNAL_ERROR,
        /** The call takes effect; HTTP 200 with half of the JSON. */
        GARBLED_REPLY
    }

    /**
     * A request that arrived, whatever came of it.
     *
     * @param method such as {@code chat.postMessage}
     */
    public record Call(String method, Map<String, String> arguments, Instant at) {}

    @FunctionalInterface
    private interface Response {
        void send(HttpExchange exchange, Supplier<ObjectNode> perform) throws IOException;
    }

    private final InstantSource clock;
    private final SlackWorkspace workspace;
    private final List<Call> calls = new ArrayList<>();
    private final Map<String, Queue<Response>> planned = new HashMap<>();
    private final Map<Fault, Double> rates = new EnumMap<>(Fault.class);
    private final InetSocketAddress address;
    private Random random = new Random(0);
    private volatile @Nullable HttpServer server;

    private LoopbackSlack(InstantSource clock) {
        this.clock = clock;
        this.workspace = new SlackWorkspace(clock);
        this.address = listen(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    }

    /** Starts an empty workspace on the system clock. */
    public static LoopbackSlack start() {
        return start(InstantSource.system());
    }

    /** Starts an empty workspace that stamps messages by this clock. Give it the runtime's, or look-ups may miss. */
    public static LoopbackSlack start(InstantSource clock) {
        return new LoopbackSlack(clock);
    }

    /** The address to give the notifier. */
    public String baseUrl() {
        return "http://" + address.getHostString() + ":" + address.getPort() + "/api/";
    }

    /** Adds a public channel that the app has joined, and gives its id. A channel that had the name is renamed. */
    public synchronized String addChannel(String name) {
        return workspace.addChannel(name, "public_channel");
    }

    /** Adds a private channel that the app has joined, and gives its id. */
    public synchronized String addPrivateChannel(String name) {
        return workspace.addChannel(name, "private_channel");
    }

    /** Adds a person, by an id such as {@code U01}, and gives the id of the app's conversation with them. */
    public synchronized String addPerson(String id) {
        return workspace.addChannel(id, "im");
    }

    /** Sets the most that one page of a list holds; 100 by default. */
    public synchronized void pageSize(int size) {
        workspace.pageSize(size);
    }

    /** Has one {@code chat.postMessage} fail. Failures happen in the order in which they were asked for. */
    public void failNext(Fault fault) {
        failNext(POST, fault);
    }

    /** Has one call of a method fail. */
    public void failNext(String method, Fault fault) {
        plan(method, responseFor(fault));
    }

    /** Has one call of a method do nothing, and answer with an error code such as {@code not_in_channel}. */
    public void refuseNext(String method, String error) {
        plan(
                method,
                (exchange, perform) ->
                        reply(exchange, 200, SlackWorkspace.error(error).toString()));
    }

    /** Has one call of a method do nothing, and answer 429 with this {@code Retry-After}. */
    public void rateLimitNext(String method, Duration retryAfter) {
        plan(method, (exchange, perform) -> askToWait(exchange, 429, retryAfter.toSeconds()));
    }

    /**
     * Has calls of every method fail at random from now on. An empty map ends that.
     *
     * @param rates the share of calls that meets each fault; together at most 1
     */
    public synchronized void failRandomly(long seed, Map<Fault, Double> rates) {
        if (rates.values().stream().anyMatch(rate -> rate < 0)
                || rates.values().stream().mapToDouble(rate -> rate).sum() > 1) {
            throw new IllegalArgumentException("rates must not be negative, nor add up to more than 1: " + rates);
        }
        this.random = new Random(seed);
        this.rates.clear();
        this.rates.putAll(rates);
    }

    /** Stops listening, so that connections are refused. The messages are kept. */
    public void refuseConnections() {
        HttpServer running = server;
        server = null;
        if (running != null) {
            running.stop(0);
        }
    }

    /** Listens again, on the same port. */
    public synchronized void acceptConnections() {
        if (server == null) {
            listen(address);
        }
    }

    /** Every message as it stands now, in the order of posting. */
    public synchronized List<SlackMessage> messages() {
        return workspace.messages();
    }

    /** The requests for one method, in order. */
    public synchronized List<Call> calls(String method) {
        return calls.stream().filter(call -> call.method().equals(method)).toList();
    }

    @Override
    public void close() {
        refuseConnections();
    }

    private InetSocketAddress listen(InetSocketAddress on) {
        try {
            HttpServer started = HttpServer.create(on, 0);
            started.createContext("/api/", this::handle);
            started.start();
            server = started;
            return new InetSocketAddress(on.getAddress(), started.getAddress().getPort());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private synchronized void plan(String method, Response response) {
        planned.computeIfAbsent(method, unused -> new ArrayDeque<>()).add(response);
    }

    private void handle(HttpExchange exchange) throws IOException {
        String method = exchange.getRequestURI().getPath().substring("/api/".length());
        String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        Map<String, String> arguments = body.startsWith("{") ? json(body) : form(body);
        boolean authorized =
                ("Bearer " + TOKEN).equals(exchange.getRequestHeaders().getFirst("Authorization"));
        exchange.getResponseHeaders().set("X-OAuth-Scopes", SCOPES);
        synchronized (this) {
            calls.add(new Call(method, arguments, clock.instant()));
            nextResponse(method)
                    .send(
                            exchange,
                            () -> authorized
                                    ? workspace.perform(method, arguments)
                                    : SlackWorkspace.error("invalid_auth"));
        }
    }

    private Response nextResponse(String method) {
        Queue<Response> queue = planned.get(method);
        if (queue != null && !queue.isEmpty()) {
            return queue.remove();
        }
        double draw = random.nextDouble();
        for (Map.Entry<Fault, Double> rate : rates.entrySet()) {
            draw -= rate.getValue();
            if (draw < 0) {
                return responseFor(rate.getKey());
            }
        }
        return (exchange, perform) -> reply(exchange, 200, perform.get().toString());
    }

    private static Response responseFor(Fault fault) {
        return (exchange, perform) -> {
            boolean takesEffect =
                    fault != Fault.RATE_LIMITED && fault != Fault.LOST_REQUEST && fault != Fault.UNAVAILABLE;
            String answer = takesEffect ? perform.get().toString() : "";
            switch (fault) {
                case RATE_LIMITED -> askToWait(exchange, 429, 1);
                case UNAVAILABLE -> askToWait(exchange, 503, 0);
                case LOST_REQUEST, LOST_REPLY -> exchange.close();
                case HANG -> {}
                case SERVER_ERROR -> reply(exchange, 500, "<html>Server error</html>");
                case INTERNAL_ERROR ->
                    reply(exchange, 200, SlackWorkspace.error("internal_error").toString());
                case GARBLED_REPLY -> reply(exchange, 200, answer.substring(0, answer.length() / 2));
            }
        };
    }

    private static void askToWait(HttpExchange exchange, int status, long seconds) throws IOException {
        exchange.getResponseHeaders().set("Retry-After", Long.toString(seconds));
        reply(
                exchange,
                status,
                SlackWorkspace.error(status == 429 ? "ratelimited" : "service_unavailable")
                        .toString());
    }

    private static void reply(HttpExchange exchange, int status, String body) throws IOException {
        try (exchange) {
            byte[] bytes = body.getBytes(UTF_8);
            exchange.getResponseHeaders().set("Content-Type", "application/json; charset=utf-8");
            exchange.sendResponseHeaders(status, bytes.length);
            exchange.getResponseBody().write(bytes);
        }
    }

    private static Map<String, String> json(String body) {
        return JsonLimits.parseReply(body)
                .propertyStream()
                .collect(Collectors.toUnmodifiableMap(
                        Map.Entry::getKey,
                        field -> field.getValue().isContainerNode()
                                ? field.getValue().toString()
                                : field.getValue().asText()));
    }

    private static Map<String, String> form(String body) {
        return Stream.of(body.split("&", -1))
                .map(field -> field.split("=", 2))
                .filter(field -> field.length == 2)
                .collect(Collectors.toUnmodifiableMap(field -> field[0], field -> URLDecoder.decode(field[1], UTF_8)));
    }
}
