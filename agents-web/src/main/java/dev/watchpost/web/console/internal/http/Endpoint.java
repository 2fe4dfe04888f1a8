package dev.watchpost.web.console.internal.http;

import dev.watchpost.web.WebResponse;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * One line of the API's route table. The OpenAPI file and the access tests are both held to that table.
 *
 * @param path with each parameter in braces, as in the OpenAPI file
 * @param auditAction what the audit record says that the author did; empty unless the runtime does not record it
 * @param action gives a {@link WebResponse}, or anything that {@link JsonView#tree} takes
 */
public record Endpoint(String method, String path, Kind kind, String auditAction, Function<ApiCall, Object> action) {
    public enum Kind {
        /** For anyone, even unknown. */
        OPEN,
        /** For viewers and operators. */
        READ,
        /** For operators, and recorded with its author. */
        CHANGE
    }

    public static Endpoint get(String path, Function<ApiCall, Object> action) {
        return new Endpoint("GET", path, Kind.READ, "", action);
    }

    /** A question that needs a body, and changes nothing. */
    public static Endpoint ask(String path, Function<ApiCall, Object> action) {
        return new Endpoint("POST", path, Kind.READ, "", action);
    }

    /** The runtime records the change, in its transaction. */
    public static Endpoint change(String method, String path, Function<ApiCall, Object> action) {
        return change(method, path, "", action);
    }

    /** For an act that is no change to the runtime, which the console records afterwards. */
    public static Endpoint change(String method, String path, String auditAction, Function<ApiCall, Object> action) {
        return new Endpoint(method, path, Kind.CHANGE, auditAction, action);
    }

    public static Endpoint command(String method, String path, Consumer<ApiCall> action) {
        return command(method, path, "", action);
    }

    /** A change that is answered with 204. */
    public static Endpoint command(String method, String path, String auditAction, Consumer<ApiCall> action) {
        return change(method, path, auditAction, call -> {
            action.accept(call);
            return JsonView.noContent();
        });
    }

    /** The path's parameters in their order, or empty if the path is not this endpoint's. */
    public Optional<Map<String, String>> match(String requested) {
        String[] expected = path.split("/", -1);
        String[] actual = requested.split("/", -1);
        if (expected.length != actual.length) {
            return Optional.empty();
        }
        Map<String, String> parameters = new LinkedHashMap<>();
        for (int i = 0; i < expected.length; i++) {
            if (expected[i].startsWith("{") && !actual[i].isEmpty()) {
                parameters.put(expected[i].substring(1, expected[i].length() - 1), actual[i]);
            } else if (!expected[i].equals(actual[i])) {
                return Optional.empty();
            }
        }
        return Optional.of(parameters);
    }

    @Override
    public String toString() {
        return method + " " + path;
    }
}
