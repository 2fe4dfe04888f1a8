package dev.watchpost.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.watchpost.webhook.WebhookRequest;
import dev.watchpost.webhook.WebhookResult;
import dev.watchpost.webhook.WebhookSource;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.UUID;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** A webhook signed as its sender signs it, with none of the product's own signature code. */
record Delivery(Map<String, String> headers, String body) {
    static final Instant NOW = Instant.parse("2026-03-02T14:00:00Z");
    static final String SECRET = "test-secret";
    static final String STANDARD_SECRET = standardSecret(SECRET);

    static String standardSecret(String key) {
        return "whsec_" + base64(key.getBytes(UTF_8));
    }

    static Delivery standard(String id, String body) {
        return standard(SECRET, id, Long.toString(NOW.getEpochSecond()), body);
    }

    static Delivery standard(String key, String id, String time, String body) {
        return new Delivery(
                Map.of(
                        "webhook-id",
                        id,
                        "webhook-timestamp",
                        time,
                        "webhook-signature",
                        "v1," + base64(hmac(key, id + "." + time + "." + body))),
                body);
    }

    static Delivery gitHub(String event, String body) {
        return new Delivery(
                Map.of(
                        "X-GitHub-Event",
                        event,
                        "X-GitHub-Delivery",
                        UUID.randomUUID().toString(),
                        "X-Hub-Signature-256",
                        "sha256=" + hex(body)),
                body);
    }

    static Delivery sentry(String resource, String body) {
        return new Delivery(
                Map.of(
                        "Sentry-Hook-Resource",
                        resource,
                        "Request-ID",
                        UUID.randomUUID().toString(),
                        "Sentry-Hook-Timestamp",
                        Long.toString(NOW.getEpochSecond()),
                        "Sentry-Hook-Signature",
                        hex(body)),
                body);
    }

    static Delivery jira(String body) {
        return new Delivery(
                Map.of(
                        "X-Atlassian-Webhook-Identifier",
                        UUID.randomUUID().toString(),
                        "X-Hub-Signature",
                        "sha256=" + hex(body)),
                body);
    }

    static Delivery zendesk(String body) {
        return new Delivery(
                Map.of(
                        "X-Zendesk-Webhook-Signature-Timestamp",
                        NOW.toString(),
                        "X-Zendesk-Webhook-Signature",
                        base64(hmac(SECRET, NOW + body))),
                body);
    }

    static Delivery slack(String body) {
        String time = Long.toString(NOW.getEpochSecond());
        return new Delivery(
                Map.of("X-Slack-Request-Timestamp", time, "X-Slack-Signature", "v0=" + hex("v0:" + time + ":" + body)),
                body);
    }

    Delivery with(String header, String value) {
        Map<String, String> changed = new HashMap<>(headers);
        changed.put(header, value);
        return new Delivery(changed, body);
    }

    Delivery withBody(String other) {
        return new Delivery(headers, other);
    }

    WebhookResult readBy(WebhookSource source) {
        return readBy(source, NOW);
    }

    WebhookResult readBy(WebhookSource source, Instant now) {
        return source.read(WebhookRequest.of(headers, body.getBytes(UTF_8)), now);
    }

    private static String hex(String signed) {
        return HexFormat.of().formatHex(hmac(SECRET, signed));
    }

    private static String base64(byte[] bytes) {
        return java.util.Base64.getEncoder().encodeToString(bytes);
    }

    private static byte[] hmac(String key, String signed) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(key.getBytes(UTF_8), "HmacSHA256"));
            return mac.doFinal(signed.getBytes(UTF_8));
        } catch (GeneralSecurityException e) {
            throw new AssertionError(e);
        }
    }
}
