package dev.watchpost.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import dev.watchpost.internal.Json;
import dev.watchpost.model.ChatReply;
import dev.watchpost.model.ModelException;
import java.io.IOException;
import java.time.Duration;

/** Writes one answer of the {@link LoopbackModelServer}. */
final class ModelResponder {
    private final HttpExchange exchange;
    private final ModelProtocol protocol;

    ModelResponder(HttpExchange exchange, ModelProtocol protocol) {
        this.exchange = exchange;
        this.protocol = protocol;
    }

    /** @param signed whether the reply gets the reasoning that the vendor's models add */
    void reply(ChatReply reply, JsonNode request, boolean signed) throws IOException {
        ObjectNode body = protocol.write(reply, request.path("model").asText());
        if (signed) {
            protocol.vendorRules().sign(request, body);
        }
        send(200, body);
    }

    void failure(ModelException failure) throws IOException {
        switch (failure.kind()) {
            case PERMANENT -> invalid(String.valueOf(failure.getMessage()));
            case CONTEXT_TOO_LONG -> send(400, protocol.contextTooLong());
            case PASSING -> {
                if (failure.retryAfter().isPresent()) {
                    rateLimit(failure.retryAfter().get());
                } else {
                    serverError();
                }
            }
            case IN_DOUBT -> exchange.close();
        }
    }

    void badKey(String offered) throws IOException {
        send(401, protocol.error("authentication_error", "Incorrect API key provided: " + offered));
    }

    void invalid(String reason) throws IOException {
        send(400, protocol.error("invalid_request_error", reason));
    }

    void rateLimit(Duration wait) throws IOException {
        exchange.getResponseHeaders()
                .set("Retry-After", Long.toString(wait.plusMillis(999).toSeconds()));
        send(429, protocol.error("rate_limit_error", "Too many requests."));
    }

    void spendCap() throws IOException {
        send(429, protocol.spendCap());
    }

    void serverError() throws IOException {
        send(500, protocol.error("api_error", "Internal server error."));
    }

    private void send(int status, JsonNode body) throws IOException {
        byte[] bytes = Json.write(body).getBytes(UTF_8);
        exchange.getResponseHeaders().set("Content-Type", "application/json");
        // On a reused connection, the JDK's server loses 40 ms a reply to delayed acknowledgements.
        exchange.getResponseHeaders().set("Connection", "close");
        exchange.sendResponseHeaders(status, bytes.length);
        exchange.getResponseBody().write(bytes);
    }
}
