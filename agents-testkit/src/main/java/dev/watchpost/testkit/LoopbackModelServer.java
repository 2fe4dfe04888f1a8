package dev.watchpost.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.watchpost.internal.JsonLimits;
import dev.watchpost.model.ChatModel;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.ModelException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A stand-in for a model provider, on a free loopback port. It speaks Anthropic Messages, and OpenAI's Chat Completions
 * and Responses. It refuses the conversations that they document as invalid, and takes its replies from any {@link
 * ChatModel}, usually a {@link ScriptedModel}. That model's failures become the matching HTTP errors. Thread-safe.
 */
public final class LoopbackModelServer implements AutoCloseable {
    /** A way in which a provider fails. */
    public enum Fault {
        /** 429 with {@code Retry-After: 1}. */
        RATE_LIMIT,
        /** 429 because the account's money is spent. */
        SPEND_CAP,
        /** 500. */
        SERVER_ERROR,
        /** The model is asked, and the connection closes with no reply. */
        DROP_REPLY,
        /** No reply until the server is closed. */
        HANG
    }

    private final ChatModel model;
    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final CountDownLatch closed = new CountDownLatch(1);
    private final List<JsonNode> requests = new ArrayList<>();
    private final List<String> violations = new ArrayList<>();
    private final List<Fault> faults = new ArrayList<>();
    private final Queue<Fault> planned = new ArrayDeque<>();
    private Supplier<Optional<Fault>> chance = Optional::empty;
    private volatile @Nullable String key;
    private volatile boolean strict;

    private LoopbackModelServer(ChatModel model) throws IOException {
        this.model = model;
        server = HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
        server.setExecutor(threads);
    }

    /** Starts a server that accepts any key, or none. */
    public static LoopbackModelServer start(ChatModel model) {
        try {
            LoopbackModelServer loopback = new LoopbackModelServer(model);
            loopback.server.createContext(
                    "/v1/messages", exchange -> loopback.serve(exchange, new AnthropicProtocol()));
            loopback.server.createContext(
                    "/v1/chat/completions", exchange -> loopback.serve(exchange, new OpenAiProtocol()));
            loopback.server.createContext(
                    "/v1/responses", exchange -> loopback.serve(exchange, new ResponsesProtocol()));
            loopback.server.start();
            return loopback;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The base URL for an Anthropic client. */
    public String anthropicUrl() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    /** The base URL for an OpenAI client. */
    public String openAiUrl() {
        return anthropicUrl() + "/v1";
    }

    /** Answers 401 to any other key, and quotes that key in the body as real providers do. */
    public LoopbackModelServer requireKey(String key) {
        this.key = key;
        return this;
    }

    /**
     * Behaves as the vendors' current models do. Each reply carries signed reasoning and the vendor's own call ids, and
     * a request is refused if reasoning is missing, changed or bound to another conversation, or if it has a field or a
     * schema that the vendor refuses. On Chat Completions, a model whose name holds {@code gemini}, {@code deepseek} or
     * {@code mistral} gets that vendor's rules. The script's replies should then have no provider data of their own.
     */
    public LoopbackModelServer strict() {
        strict = true;
        return this;
    }

    /** Fails the next valid requests, one for each fault. */
    public synchronized LoopbackModelServer failNext(Fault... next) {
        planned.addAll(List.of(next));
        return this;
    }

    /** Fails this share of valid requests, from 0 to 1, each with one of the faults. A seed gives one sequence. */
    public synchronized LoopbackModelServer failRandomly(long seed, double rate, Fault... choices) {
        if (!(rate >= 0 && rate <= 1) || choices.length == 0) {
            throw new IllegalArgumentException("needs a rate from 0 to 1 and at least one fault");
        }
        Random random = new Random(seed);
        List<Fault> kinds = List.of(choices);
        chance = () ->
                random.nextDouble() < rate ? Optional.of(kinds.get(random.nextInt(kinds.size()))) : Optional.empty();
        return this;
    }

    /** The body of every request so far, oldest first. */
    public synchronized List<JsonNode> requests() {
        return List.copyOf(requests);
    }

    /** Why requests were refused as invalid; empty if the client kept the rules. */
    public synchronized List<String> violations() {
        return List.copyOf(violations);
    }

    /** The faults that have struck, oldest first. */
    public synchronized List<Fault> faults() {
        return List.copyOf(faults);
    }

    @Override
    public void close() {
        if (closed.getCount() > 0) {
            closed.countDown();
            server.stop(0);
            threads.shutdownNow();
        }
    }

    private void serve(HttpExchange exchange, ModelProtocol protocol) throws IOException {
        try (exchange) {
            JsonNode body =
                    JsonLimits.parseReply(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            synchronized (this) {
                requests.add(body);
            }
            ModelResponder responder = new ModelResponder(exchange, protocol);
            String offered = protocol.key(exchange.getRequestHeaders());
            if (key != null && !key.equals(offered)) {
                responder.badKey(offered);
                return;
            }
            ChatRequest request;
            try {
                request = protocol.read(exchange.getRequestHeaders(), body);
                ConversationRules.check(request);
                if (strict) {
                    protocol.vendorRules().check(body);
                }
            } catch (ConversationRules.Violation e) {
                synchronized (this) {
                    violations.add(e.reason());
                }
                responder.invalid(e.reason());
                return;
            }
            answer(request, body, responder);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void answer(ChatRequest request, JsonNode body, ModelResponder responder)
            throws IOException, InterruptedException {
        Optional<Fault> fault = nextFault();
        try {
            if (fault.isEmpty()) {
                responder.reply(model.chat(request), body, strict);
                return;
            }
            switch (fault.get()) {
                case RATE_LIMIT -> responder.rateLimit(Duration.ofSeconds(1));
                case SPEND_CAP -> responder.spendCap();
                case SERVER_ERROR -> responder.serverError();
                case DROP_REPLY -> model.chat(request);
                case HANG -> closed.await();
            }
        } catch (ModelException e) {
            responder.failure(e);
        } catch (RuntimeException | AssertionError e) {
            // A permanent error carries the script's mistake to the test, where a retry would bury it.
            responder.invalid("the model behind the loopback server threw " + e);
        }
    }

    private synchronized Optional<Fault> nextFault() {
        Optional<Fault> fault = planned.isEmpty() ? chance.get() : Optional.of(planned.remove());
        fault.ifPresent(faults::add);
        return fault;
    }
}
