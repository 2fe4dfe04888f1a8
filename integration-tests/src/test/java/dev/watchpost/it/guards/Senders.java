package dev.watchpost.it.guards;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.watchpost.slack.SlackWebhooks;
import dev.watchpost.web.WebhookSources;
import dev.watchpost.webhook.WebhookRequest;
import dev.watchpost.webhook.WebhookResult.Outcome;
import dev.watchpost.webhook.WebhookSource;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Every webhook source under one secret. Their headers differ in name, so one request can speak to them all. */
final class Senders {
    static final Instant NOW = Instant.parse("2026-03-02T14:00:00Z");
    static final String SECRET = "made-up-signing-secret-5c1e";
    static final String STANDARD_SECRET = Base64.getEncoder().encodeToString(SECRET.getBytes(UTF_8));
    static final List<WebhookSource> SOURCES = List.of(
            WebhookSources.standard(STANDARD_SECRET),
            WebhookSources.postHog(STANDARD_SECRET),
            WebhookSources.gitHub(SECRET),
            WebhookSources.jira(SECRET),
            WebhookSources.sentry(SECRET),
            WebhookSources.zendesk(SECRET),
            SlackWebhooks.signedWith(SECRET));

    private Senders() {}

    /** How a request fares that has this text as every signature, and {@code other} in the remaining headers. */
    static List<Outcome> withSignature(String signature, String other, String body) {
        Map<String, String> headers = headers(other, body);
        headers.replaceAll((name, value) -> name.matches("(?i).*signature(-256)?") ? signature : other);
        return read(headers, body);
    }

    static List<Outcome> signed(String label, String body) {
        return read(headers(label, body), body);
    }

    /** Right signatures and times, and the label in the headers that name a delivery or its event. */
    static Map<String, String> headers(String label, String body) {
        String seconds = Long.toString(NOW.getEpochSecond());
        Map<String, String> headers = new HashMap<>();
        Stream.of(
                        "X-GitHub-Event",
                        "X-GitHub-Delivery",
                        "X-Atlassian-Webhook-Identifier",
                        "Sentry-Hook-Resource",
                        "X-Zendesk-Webhook-Invocation-Id")
                .forEach(name -> headers.put(name, label));
        Stream.of("webhook-timestamp", "Sentry-Hook-Timestamp", "X-Slack-Request-Timestamp")
                .forEach(name -> headers.put(name, seconds));
        headers.put("webhook-id", "d1");
        headers.put("webhook-signature", "v1," + base64("d1." + seconds + "." + body));
        headers.put("X-Hub-Signature-256", "sha256=" + hex(body));
        headers.put("X-Hub-Signature", "sha256=" + hex(body));
        headers.put("Sentry-Hook-Signature", hex(body));
        headers.put("X-Zendesk-Webhook-Signature-Timestamp", NOW.toString());
        headers.put("X-Zendesk-Webhook-Signature", base64(NOW + body));
        headers.put("X-Slack-Signature", "v0=" + hex("v0:" + seconds + ":" + body));
        return headers;
    }

    private static List<Outcome> read(Map<String, String> headers, String body) {
        WebhookRequest request = WebhookRequest.of(headers, body.getBytes(UTF_8));
        return SOURCES.stream()
                .map(source -> source.read(request, NOW).outcome())
                .toList();
    }

    private static String hex(String signed) {
        return HexFormat.of().formatHex(hmac(signed));
    }

    private static String base64(String signed) {
        return Base64.getEncoder().encodeToString(hmac(signed));
    }

    private static byte[] hmac(String signed) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(SECRET.getBytes(UTF_8), "HmacSHA256"));
            return mac.doFinal(signed.getBytes(UTF_8));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
