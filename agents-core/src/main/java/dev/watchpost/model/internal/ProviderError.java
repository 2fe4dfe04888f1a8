package dev.watchpost.model.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.internal.JsonLimits;
import dev.watchpost.model.ModelException;
import dev.watchpost.model.ModelException.Kind;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A provider's HTTP error, read the same way whichever client received it. */
public final class ProviderError {
    private static final Set<String> SPEND_CAPS = Set.of(
            "enforced_spend_limit_reached",
            "insufficient_quota",
            "credit_balance_exhausted",
            "organization_usage_limit_exceeded",
            "organization_spend_limit_exceeded",
            "project_spend_limit_exceeded");
    private static final Set<String> CONTEXT_CODES = Set.of("context_length_exceeded", "exceed_context_size_error");
    private static final Pattern CONTEXT_WORDS = Pattern.compile(
            "(prompt|input) is too long|maximum context length|exceeds? (the )?(available )?context"
                    + "|input token count.{0,40}exceeds",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern CODE = Pattern.compile("[a-z][a-z_]{2,50}|[A-Z][A-Z_]{2,50}");
    private static final Pattern AMOUNT = Pattern.compile("\\d{1,9}(\\.\\d{1,20})?");

    private final int status;
    private final Function<String, Optional<String>> headers;
    private final JsonNode error;

    /** Reads a body of any form: an error object, one inside an array, or no JSON at all. */
    public ProviderError(int status, Function<String, Optional<String>> headers, String body) {
        JsonNode root = JsonLimits.parseReply(body);
        JsonNode first = root.isArray() ? root.path(0) : root;
        this.error = first.hasNonNull("error") ? first.get("error") : first;
        // Gateways answer 200 before their upstream fails, and put its status in the body.
        this.status = status / 100 == 2 ? error.path("code").asInt(500) : status;
        this.headers = headers;
    }

    /** The provider's own words, which may quote a key. */
    public String providerMessage() {
        return error.isTextual() ? error.asText() : error.path("message").asText("");
    }

    /** The status and the provider's codes, with none of its free text. */
    public String summary() {
        String codes = codes().collect(Collectors.joining(", "));
        return "HTTP " + status + (codes.isEmpty() ? "" : " (" + codes + ")") + advice();
    }

    /** The failure, of the right kind and with the wait that was asked for. */
    public ModelException toException(String message, InstantSource clock) {
        Kind kind = kind();
        return new ModelException(
                kind, message, kind == Kind.PASSING ? retryAfter(clock).orElse(null) : null, null);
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
        if (codes().anyMatch("tool_use_failed"::equals)) {
            return Kind.IN_DOUBT; // Groq refuses its own model's malformed call; the next one may be sound.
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
        return Stream.of("/type", "/code", "/status", "/details/error_code")
                .map(pointer -> error.at(pointer).asText(""))
                .filter(CODE.asMatchPredicate())
                .distinct();
    }

    private Optional<Duration> retryAfter(InstantSource clock) {
        return wait("retry-after-ms", 1)
                .or(() -> wait("retry-after", 1000))
                // Measured from the server's own date where it gives one, so that a skewed clock does no harm.
                .or(() -> date("retry-after")
                        .map(until -> Duration.between(date("date").orElseGet(clock::instant), until)))
                .map(wait -> wait.isNegative() ? Duration.ZERO : wait);
    }

    private Optional<Duration> wait(String header, long millisPerUnit) {
        return headers.apply(header)
                .filter(AMOUNT.asMatchPredicate())
                .map(amount -> Duration.ofMillis(Math.round(Double.parseDouble(amount) * millisPerUnit)));
    }

    private Optional<Instant> date(String header) {
        try {
            return headers.apply(header).map(text -> DateTimeFormatter.RFC_1123_DATE_TIME.parse(text, Instant::from));
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }
}
