package dev.watchpost.webhook;

import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The headers and raw bytes of a webhook, not yet trusted. Immutable. */
public final class WebhookRequest {
    private final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final byte[] body;

    private WebhookRequest(Map<String, String> headers, byte[] body) {
        this.headers.putAll(headers);
        this.body = body.clone();
    }

    /**
     * A request as it arrived.
     *
     * @param body the very bytes that were sent: a signature does not survive decoding and encoding again
     */
    public static WebhookRequest of(Map<String, String> headers, byte[] body) {
        return new WebhookRequest(headers, body);
    }

    /** A header's value, by its name in any letter case. A blank header counts as absent. */
    public Optional<String> header(String name) {
        return Optional.ofNullable(headers.get(name)).map(String::strip).filter(value -> !value.isEmpty());
    }

    /** A copy of the bytes. */
    public byte[] body() {
        return body.clone();
    }

    @Override
    public String toString() {
        return "WebhookRequest[" + body.length + " bytes]";
    }
}
