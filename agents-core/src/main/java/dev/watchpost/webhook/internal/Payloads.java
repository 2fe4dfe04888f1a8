package dev.watchpost.webhook.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.JsonLimits;
import dev.watchpost.internal.Text;
import dev.watchpost.webhook.WebhookRequest;
import java.io.IOException;
import java.net.URLDecoder;
import java.util.Optional;

/** Reads the body of a signed request. Whatever is wrong with it is an {@link InvalidInputException}. */
public final class Payloads {
    private static final String FORM_FIELD = "payload=";
    private static final JsonFactory PARSERS = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(JsonLimits.MAX_DEPTH)
                    .build())
            .build();

    private Payloads() {}

    /** The JSON object that is the body, or that is in its form field {@code payload}, as GitHub and Slack send it. */
    public static ObjectNode object(WebhookRequest request) {
        // Content-Type is not signed and is often wrong, so the body says which it is.
        byte[] body = request.body();
        try (JsonParser parser = PARSERS.createParser(formField(body).orElse(body))) {
            JsonNode tree = Json.MAPPER.readTree(parser);
            if (tree instanceof ObjectNode object) {
                return object;
            }
            throw new InvalidInputException("body", "must be a JSON object");
        } catch (StreamConstraintsException e) {
            throw new InvalidInputException(
                    "body",
                    "is nested more than " + JsonLimits.MAX_DEPTH + " levels deep, or has an overlong name or number");
        } catch (JsonProcessingException e) {
            throw new InvalidInputException("body", "is not valid JSON: " + e.getOriginalMessage());
        } catch (IOException e) {
            throw new InvalidInputException("body", "is not text in UTF-8");
        }
    }

    private static Optional<byte[]> formField(byte[] body) {
        if (!new String(body, 0, Math.min(body.length, FORM_FIELD.length()), UTF_8).equals(FORM_FIELD)) {
            return Optional.empty();
        }
        String field = new String(body, UTF_8).split("&", 2)[0].substring(FORM_FIELD.length());
        try {
            return Optional.of(URLDecoder.decode(field, UTF_8).getBytes(UTF_8));
        } catch (IllegalArgumentException e) {
            throw new InvalidInputException("body", "is a form whose percent-encoding is broken");
        }
    }

    /** The text or number at a dotted path, unless it is blank. */
    public static Optional<String> text(JsonNode payload, String path) {
        JsonNode node = payload.at("/" + path.replace('.', '/'));
        return node.isTextual() || node.isNumber()
                ? Optional.of(node.asText().strip()).filter(text -> !text.isEmpty())
                : Optional.empty();
    }

    /** The text or number that must be at a dotted path. */
    public static String require(JsonNode payload, String path) {
        return text(payload, path).orElseThrow(() -> new InvalidInputException(path, "is missing, or is not text"));
    }

    /** An id for a delivery that has no lasting one of its own. */
    public static String fingerprint(JsonNode payload) {
        return Text.sha256(Json.write(payload));
    }
}
