package dev.watchpost.model.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.internal.JsonLimits;
import dev.watchpost.internal.Text;
import dev.watchpost.model.ModelException;
import dev.watchpost.model.ModelException.Kind;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A provider's HTTP error, read the same way whichever client received it. */
public final class ProviderError {
    private static final int MAX_MESSAGE = 4_000;
    private static final Set<String> SPEND_CAPS = Set.of(
            "enforced_spend_limit_reached",
            "insufficient_quota",
            "credit_balance_exhausted",
            "organization_usage_limit_exceeded",
            "organization_spend_limit_exceeded",
            "project_spend_limit_exceeded");
    private static final Set<String> CONTEXT_CODES = Set.of("context_length_exceeded", "exceed_context_size_error");
    private static final Pattern CONTEXT_WORDS = Pattern.compile(
            "(prompt|input) is too long|maximum (context|prompt) length|exceeds? (the )?(available )?context"
                    + "|input token count.{0,40}exceeds|(longer|greater) than the (context|maximum model) length",
            Pattern.CASE_INSENSITIVE);
    private static final Set<String> FILTER_CODES = Set.of(
            "content_filter", "content_policy_violation", "bio_policy", "cyber_policy", "data_inspection_failed");
    private static final Pattern FILTER_WORDS = Pattern.compile(
            "content (management|filtering) policy|violating our usage polic|input was flagged|content exists risk",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern CODE = Pattern.compile("[a-z][a-z_]{2,50}|[A-Z][A-Z_]{2,50}");

    /** A filter turned the request away. {@link ModelCalls} makes a refusal of this, so no caller sees it. */
    public static final class Filtered extends RuntimeException {
        public Filtered(String message) {
            super(message);
        }
    }

    private final int status;
    private final Function<String, Optional<String>> headers;
    /** The error, then that of the provider behind it if this is a gateway's. */
    private final List<JsonNode> errors;

    /** Reads a body of any form: an error object, one inside an array, or no JSON at all. */
    public ProviderError(int status, Function<String, Optional<String>> headers, String body) {
        JsonNode error = unwrap(JsonLimits.parseReply(body));
        JsonNode raw = error.at("/metadata/raw");
        JsonNode parsed = raw.isTextual() ? JsonLimits.parseReply(raw.asText()) : raw;
        this.errors = List.of(error, parsed.isContainerNode() ? unwrap(parsed) : raw);
        // Gateways answer 200 before their upstream fails, and put its status in the body.
        this.status = status / 100 == 2 ? error.path("code").asInt(500) : status;
        this.headers = headers;
    }

    private static JsonNode unwrap(JsonNode body) {
        JsonNode first = body.isArray() ? body.path(0) : body;
        return first.hasNonNull("error") ? first.get("error") : first;
    }

    /** The provider's own words, which may quote a key. */
    public String providerMessage() {
        return errors.stream()
                .map(error -> error.isTextual()
                        ? error.asText()
                        : error.path("message").asText(""))
                .filter(message -> !message.isBlank())
                .map(message -> Text.cut(message, MAX_MESSAGE))
                .collect(Collectors.joining(": "));
    }

    /** The status and the provider's codes, with none of its free text. */
    public String summary() {
        String codes = codes().collect(Collectors.joining(", "));
        return "HTTP " + status + (codes.isEmpty() ? "" : " (" + codes + ")") + advice();
    }

    /** Whether Chat Completions refused the request and named the Responses API as the way to make it. */
    public boolean needsResponsesApi() {
        return status / 100 == 4 && providerMessage().contains("v1/responses");
    }

    /** What to throw: a {@link ModelException} of the right kind with the wait that was asked for, or a refusal. */
    public RuntimeException toException(String message, InstantSource clock) {
        if (codes().anyMatch(FILTER_CODES::contains)
                || FILTER_WORDS.matcher(providerMessage()).find()) {
            return new Filtered(message);
        }
        Kind kind = kind();
        Duration wait = kind == Kind.PASSING
                ? RetryAfter.find(headers, errors, providerMessage(), clock).orElse(null)
                : null;
        return new ModelException(kind, message, wait, kind == Kind.IN_DOUBT ? new GarbledReply() : null);
    }

    private String advice() {
        if (isSpendCap()) {
            return ": the account's quota or spending limit is used up";
        }
        if (status / 100 == 3) {
            return ": redirects are not followed; set the final address as the base URL";
        }
        if (status == 401) {
            return ": the API key was refused";
        }
        if (needsResponsesApi()) {
            return ": this model needs OpenAI's Responses API";
        }
        return kind() == Kind.CONTEXT_TOO_LONG ? ": the conversation is too long for the model" : "";
    }

    private Kind kind() {
        if (isSpendCap()) {
            return Kind.PERMANENT;
        }
        if (status != 429
                && (codes().anyMatch(CONTEXT_CODES::contains)
                        || CONTEXT_WORDS.matcher(providerMessage()).find())) {
            return Kind.CONTEXT_TOO_LONG;
        }
        if (codes().anyMatch(code -> code.equals("tool_use_failed") || code.equals("output_parse_failed"))) {
            return Kind.IN_DOUBT; // Groq refuses its own model's malformed reply; the next one may be sound.
        }
        boolean passing = headers.apply("x-should-retry")
                .filter(advice -> advice.equals("true") || advice.equals("false"))
                .map(Boolean::parseBoolean)
                .orElse(status == 408 || status == 409 || status == 429 || status >= 500);
        // llama.cpp answers 500 to every request with tools until it is restarted with this flag.
        return passing && !providerMessage().contains("--jinja") ? Kind.PASSING : Kind.PERMANENT;
    }

    private boolean isSpendCap() {
        return codes().anyMatch(SPEND_CAPS::contains);
    }

    private Stream<String> codes() {
        return errors.stream()
                .flatMap(error -> Stream.of("/type", "/code", "/status", "/details/error_code")
                        .map(pointer -> error.at(pointer).asText("")))
                .filter(CODE.asMatchPredicate())
                .distinct();
    }
}
