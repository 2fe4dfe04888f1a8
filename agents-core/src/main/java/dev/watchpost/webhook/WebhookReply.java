package dev.watchpost.webhook;

import dev.watchpost.internal.Json;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** What to answer a webhook's sender. Immutable. */
public final class WebhookReply {
    private final int status;
    private final String contentType;
    private final String body;
    private final Map<String, String> headers;

    private WebhookReply(int status, String contentType, String body, Map<String, String> headers) {
        this.status = status;
        this.contentType = contentType;
        this.body = body;
        this.headers = headers;
    }

    /** A reply in plain text. */
    public static WebhookReply text(int status, String body) {
        return new WebhookReply(status, "text/plain; charset=utf-8", body, Map.of());
    }

    /** A reply in JSON, from a Jackson tree, map, list or record. */
    public static WebhookReply json(int status, Object body) {
        return new WebhookReply(status, "application/json", Json.write(body), Map.of());
    }

    /** This reply with one more header. */
    public WebhookReply withHeader(String name, String value) {
        Map<String, String> more = new LinkedHashMap<>(headers);
        more.put(name, value);
        return new WebhookReply(status, contentType, body, Collections.unmodifiableMap(more));
    }

    /** The HTTP status. */
    public int status() {
        return status;
    }

    /** The value of {@code Content-Type}. */
    public String contentType() {
        return contentType;
    }

    /** The body, to be sent as UTF-8. */
    public String body() {
        return body;
    }

    /** The headers other than {@code Content-Type}. */
    public Map<String, String> headers() {
        return headers;
    }

    @Override
    public String toString() {
        return "WebhookReply[" + status + " " + body + "]";
    }
}
