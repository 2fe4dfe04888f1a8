package dev.watchpost.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.watchpost.internal.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Collections;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;

/** An answer to a {@link WebRequest}: either bytes, or a stream that is written as things happen. Immutable. */
public final class WebResponse {
    /** Writes a body. It may block for as long as it has more to say, and should flush what must arrive at once. */
    @FunctionalInterface
    public interface Body {
        /** Writes to a stream that the caller closes; an {@link IOException} means that the client has gone. */
        void writeTo(OutputStream out) throws IOException;
    }

    private final int status;
    private final Map<String, String> headers;
    private final OptionalInt length;
    private final Body body;

    private WebResponse(int status, Map<String, String> headers, OptionalInt length, Body body) {
        this.status = status;
        this.headers = headers;
        this.length = length;
        this.body = body;
    }

    /** An answer in text, sent as UTF-8. */
    public static WebResponse of(int status, String contentType, String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return new WebResponse(
                status, usualHeaders(contentType), OptionalInt.of(bytes.length), out -> out.write(bytes));
    }

    /** A 200 of unknown length, such as server-sent events. It holds one of the server's threads while it is written. */
    public static WebResponse stream(String contentType, Body body) {
        return new WebResponse(200, usualHeaders(contentType), OptionalInt.empty(), body);
    }

    static WebResponse error(int status, String name, String reason) {
        return of(
                status,
                "application/json",
                Json.write(Json.object().put("status", name).put("reason", reason)));
    }

    private static Map<String, String> usualHeaders(String contentType) {
        return Map.of("Content-Type", contentType, "Cache-Control", "no-store", "X-Content-Type-Options", "nosniff");
    }

    /**
     * This answer with a header set.
     *
     * @throws IllegalArgumentException if the name or the value holds a line break
     */
    public WebResponse withHeader(String name, String value) {
        if ((name + value).chars().anyMatch(c -> c == '\r' || c == '\n')) {
            throw new IllegalArgumentException("a header must not hold a line break");
        }
        Map<String, String> more = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        more.putAll(headers);
        more.put(name, value);
        return new WebResponse(status, Collections.unmodifiableMap(more), length, body);
    }

    /** The HTTP status. */
    public int status() {
        return status;
    }

    /** Every header but {@code Content-Length}. Unless set otherwise, they forbid caching and guessing the type. */
    public Map<String, String> headers() {
        return headers;
    }

    /** The body's length in bytes; empty for a stream. */
    public OptionalInt length() {
        return length;
    }

    /** What writes the body. */
    public Body body() {
        return body;
    }
}
