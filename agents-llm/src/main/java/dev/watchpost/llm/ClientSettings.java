package dev.watchpost.llm;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.JsonLimits;
import java.time.InstantSource;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** What both builders collect, checked where it is written. No message here quotes a key, a header's value or a URL. */
final class ClientSettings {
    private static final Set<String> OWN_PARAMETERS =
            Set.of("model", "messages", "system", "tools", "stream", "max_tokens", "max_completion_tokens");
    private static final int OLLAMA_PORT = 11434;
    private static final Pattern HEADER_NAME = Pattern.compile("[A-Za-z0-9_-]+");
    private static final Pattern HEADER_VALUE = Pattern.compile("[ -~]*");

    final Map<String, Supplier<String>> headers = new LinkedHashMap<>();
    final ObjectNode parameters = Json.object();
    HttpUrl baseUrl;

    @Nullable
    Supplier<String> apiKey;

    int maxReplyBytes = 8 << 20;
    InstantSource clock = InstantSource.system();
    private String model = "";

    ClientSettings(String defaultBaseUrl) {
        baseUrl = HttpUrl.get(defaultBaseUrl);
    }

    void apiKey(String key) {
        String checked = headerValue("apiKey", key);
        apiKey = checked.isEmpty() ? null : () -> checked;
    }

    /** Whether there is a key, or a header in which Azure or a gateway takes one. */
    boolean hasCredentials() {
        return apiKey != null
                || headers.keySet().stream()
                        .anyMatch(name -> name.equalsIgnoreCase("Authorization") || name.equalsIgnoreCase("api-key"));
    }

    /** Its own port is the only sign of Ollama that a base URL can give. */
    boolean isOllama(String provider) {
        return baseUrl.port() == OLLAMA_PORT || provider.equalsIgnoreCase("ollama");
    }

    void model(String name) {
        model = requireNonNull(name, "model").strip();
    }

    String model() {
        if (model.isEmpty()) {
            throw new InvalidInputException("model", "is required: name the model as its provider does");
        }
        return model;
    }

    void baseUrl(String url) {
        HttpUrl parsed = HttpUrl.parse(requireNonNull(url, "baseUrl"));
        if (parsed == null) {
            throw new InvalidInputException("baseUrl", "must be a URL that starts with https:// or http://");
        }
        if (!parsed.username().isEmpty() || !parsed.password().isEmpty()) {
            throw new InvalidInputException("baseUrl", "must hold no user or password; use apiKey or header");
        }
        baseUrl = parsed;
    }

    void header(String name, String value) {
        header(name, () -> value);
        headerValue("header " + name, value);
    }

    void header(String name, Supplier<String> value) {
        if (!HEADER_NAME.matcher(name).matches()) {
            throw new InvalidInputException("header", "a name may hold only letters, digits, - and _");
        }
        headers.put(name, requireNonNull(value, "value"));
    }

    void parameter(String name, Object value) {
        if (OWN_PARAMETERS.contains(name)) {
            throw new InvalidInputException("parameter " + name, "is set by the client itself");
        }
        parameters.set(name, JsonLimits.tree(name, value).deepCopy());
    }

    void maxReplyBytes(int bytes) {
        if (bytes < 1) {
            throw new InvalidInputException("maxReplyBytes", "must be positive");
        }
        maxReplyBytes = bytes;
    }

    static List<String> segments(HttpUrl url) {
        return url.pathSegments().stream().filter(segment -> !segment.isEmpty()).toList();
    }

    /** The base URL with whatever it lacks of the path, since people paste it with and without. */
    static HttpUrl endingIn(HttpUrl baseUrl, String... path) {
        List<String> base = segments(baseUrl);
        List<String> wanted = List.of(path);
        int overlap = Math.min(base.size(), wanted.size());
        while (!base.subList(base.size() - overlap, base.size()).equals(wanted.subList(0, overlap))) {
            overlap--;
        }
        HttpUrl.Builder url = baseUrl.newBuilder().encodedPath("/");
        base.forEach(url::addPathSegment);
        wanted.subList(overlap, wanted.size()).forEach(url::addPathSegment);
        return url.build();
    }

    static String headerValue(String setting, String value) {
        String stripped = requireNonNull(value, setting).strip();
        if (!HEADER_VALUE.matcher(stripped).matches()) {
            throw new InvalidInputException(setting, "holds a line break or a character that is not ASCII");
        }
        return stripped;
    }
}
