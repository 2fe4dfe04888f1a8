package dev.watchpost.web.console.internal.http;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.AgentRuntime;
import dev.watchpost.TenantScope;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.document.Document;
import dev.watchpost.internal.document.Fields;
import dev.watchpost.internal.document.TextFiles;
import dev.watchpost.internal.document.Value;
import dev.watchpost.operations.internal.ConsoleSupport;
import dev.watchpost.store.Page;
import dev.watchpost.store.Query;
import dev.watchpost.web.WebRequest;
import dev.watchpost.web.console.ConsoleUser;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One admitted request to the API. An endpoint reaches data through {@link #scope()} alone, which is the sender's tenant. */
public final class ApiCall {
    private static final int MAX_BODY_BYTES = 1 << 20;
    private static final Pattern JSON = Pattern.compile("(?i)application/([\\w.-]+\\+)?json *(;.*)?");

    private final AgentRuntime runtime;
    private final WebRequest request;
    private final Map<String, String> pathParameters;
    private final @Nullable ConsoleUser user;
    private String target;
    private @Nullable String agent;

    public ApiCall(
            AgentRuntime runtime, WebRequest request, Map<String, String> pathParameters, @Nullable ConsoleUser user) {
        this.runtime = runtime;
        this.request = request;
        this.pathParameters = pathParameters;
        this.user = user;
        target = String.join(" ", pathParameters.values());
        agent = pathParameters.get("slug");
    }

    public WebRequest request() {
        return request;
    }

    public ConsoleUser user() {
        return requireNonNull(user, "an open endpoint has no user");
    }

    public String author() {
        return user().name();
    }

    public TenantScope scope() {
        return runtime.tenant(user().tenant()).actingAs(author());
    }

    public ConsoleSupport support() {
        return ConsoleSupport.of(scope().operations());
    }

    public String path(String name) {
        return requireNonNull(pathParameters.get(name), name);
    }

    /** A query parameter; one that is blank counts as absent. */
    public Optional<String> parameter(String name) {
        return request.parameter(name).map(String::strip).filter(value -> !value.isEmpty());
    }

    public String requiredParameter(String name) {
        return parameter(name).orElseThrow(() -> new InvalidInputException(name, "is required"));
    }

    /** A query parameter, read as a field of a body would be. */
    public <T> Optional<T> parameter(String name, Function<Value, Optional<T>> accessor) {
        return parameter(name)
                .map(text -> Document.json(Json.object().put(name, text))
                        .read(root -> accessor.apply(root.fields().get(name)).orElse(null)));
    }

    public int number(String name, int otherwise) {
        return parameter(name).map(text -> wholeNumber(name, text)).orElse(otherwise);
    }

    public static int wholeNumber(String name, String text) {
        if (!text.matches("[0-9]{1,9}")) {
            throw new InvalidInputException(name, "must be a whole number, 0 or more");
        }
        return Integer.parseInt(text);
    }

    /** The page and the filters that the request asks for. */
    public Query query() {
        Query query = Query.all().limit(number("limit", Query.all().limit()));
        query = parameter("cursor").map(query::after).orElse(query);
        query = parameter("agent").map(query::agent).orElse(query);
        query = parameter("subject").map(query::subject).orElse(query);
        return parameter("run").map(query::run).orElse(query);
    }

    /** The same for a list whose items have a state, which the parameter of this name may choose. */
    public <E extends Enum<E>> Query query(String name, Class<E> states) {
        Query query = query();
        return parameter(name, value -> value.choice(states)).map(query::state).orElse(query);
    }

    /** The page that the request asks for, of a list that the runtime gives whole. */
    public <T> Page<T> page(List<T> all) {
        int from = Math.min(number("cursor", 0), all.size());
        int to = Math.min(from + query().limit(), all.size());
        return new Page<>(all.subList(from, to), to < all.size() ? Integer.toString(to) : null);
    }

    /** Reads the body's fields. Every problem is reported at once, with its path; a field that is not read is one. */
    public <T> T body(Function<Fields, @Nullable T> reader) {
        return Document.json(json()).read(root -> reader.apply(root.fields()));
    }

    /** Text with the space around it kept. */
    public static Optional<String> verbatim(Value value) {
        return value.json().isTextual() ? Optional.of(value.json().asText()) : value.text();
    }

    /** The body; an empty object if there is none. */
    public JsonNode json() {
        byte[] bytes =
                request.readBody(MAX_BODY_BYTES).orElseThrow(() -> new HttpError(413, "a body is at most 1 MiB"));
        if (bytes.length == 0) {
            return Json.object();
        }
        if (!JSON.matcher(request.headers().getOrDefault("Content-Type", "")).matches()) {
            throw new HttpError(415, "send the body with Content-Type: application/json");
        }
        return Json.parse(TextFiles.decode(bytes));
    }

    /** Says for the audit record what was changed, where the path's parameters do not. */
    public void changed(String target, @Nullable String agent) {
        this.target = target;
        this.agent = agent;
    }

    public String target() {
        return target;
    }

    public @Nullable String agent() {
        return agent;
    }
}
