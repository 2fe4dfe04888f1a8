package dev.watchpost.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.watchpost.error.InvalidInputException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An HTTP request whose body has not been read yet. Not thread-safe. */
public final class WebRequest {
    private static final Pattern DIGITS = Pattern.compile("[0-9]{1,18}");

    private final String method;
    private final String path;
    private final String query;
    private final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final InputStream body;

    private WebRequest(String method, String path, String query, Map<String, List<String>> headers, InputStream body) {
        this.method = method;
        this.path = path.isEmpty() ? "/" : path;
        this.query = query;
        headers.forEach((name, values) -> this.headers.merge(name, String.join(", ", values), (a, b) -> a + ", " + b));
        this.body = body;
    }

    /**
     * A request, as a server hands it over.
     *
     * @param path decoded, and relative to where the handler is mounted
     * @param query still encoded, and without the {@code ?}
     */
    public static WebRequest of(
            String method, String path, @Nullable String query, Map<String, List<String>> headers, InputStream body) {
        return new WebRequest(method, path, requireNonNullElse(query, ""), headers, body);
    }

    /** Such as {@code POST}. */
    public String method() {
        return method;
    }

    /** The decoded path below the mount point, such as {@code /webhooks/events}. */
    public String path() {
        return path;
    }

    /** The headers, by name in any letter case. The values of a repeated header are joined with commas. */
    public Map<String, String> headers() {
        return Collections.unmodifiableMap(headers);
    }

    /**
     * The first value of a query parameter.
     *
     * @throws InvalidInputException if its percent-encoding is broken
     */
    public Optional<String> parameter(String name) {
        try {
            return Stream.of(query.split("&", -1))
                    .map(field -> field.split("=", 2))
                    .filter(field -> URLDecoder.decode(field[0], UTF_8).equals(name))
                    .findFirst()
                    .map(field -> field.length == 1 ? "" : URLDecoder.decode(field[1], UTF_8));
        } catch (IllegalArgumentException e) {
            throw new InvalidInputException("query", "its percent-encoding is broken");
        }
    }

    /**
     * Reads the body, which can be done once.
     *
     * @return empty if it is longer than {@code maxBytes}; a body that says so in its header is not read at all
     * @throws InvalidInputException if the sender broke off
     */
    public Optional<byte[]> readBody(int maxBytes) {
        String declared = headers.getOrDefault("Content-Length", "");
        if (DIGITS.matcher(declared).matches() && Long.parseLong(declared) > maxBytes) {
            return Optional.empty();
        }
        try {
            byte[] bytes = body.readNBytes(maxBytes);
            return body.read() < 0 ? Optional.of(bytes) : Optional.empty();
        } catch (IOException e) {
            throw new InvalidInputException("body", "could not be read to its end");
        }
    }

    @Override
    public String toString() {
        return "WebRequest[" + method + " " + path + "]";
    }
}
