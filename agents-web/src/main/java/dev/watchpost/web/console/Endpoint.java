package dev.watchpost.web.console;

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
 * @param deed what the audit record says that the author did; empty unless the endpoint is a change
 * @param action gives a {@link WebResponse}, or anything that {@link View#tree} takes
 */
record Endpoint(String method, String path, Kind kind, String deed, Function<Call, Object> action) {
    enum Kind {
        /** For anyone, even unknown. */
        OPEN,
        /** For viewers and operators. */
        READ,
        /** For operators, and recorded with its author. */
        CHANGE
    }

    static Endpoint get(String path, Function<Call, Object> action) {
        return new Endpoint("GET", path, Kind.READ, "", action);
    }

    /** A question that needs a body, and changes nothing. */
    static Endpoint ask(String path, Function<Call, Object> action) {
        return new Endpoint("POST", path, Kind.READ, "", action);
    }

    static Endpoint change(String method, String path, String deed, Function<Call, Object> action) {
        return new Endpoint(method, path, Kind.CHANGE, deed, action);
    }

    /** A change that is answered with 204. */
    static Endpoint command(String method, String path, String deed, Consumer<Call> action) {
        return change(method, path, deed, call -> {
            action.accept(call);
            return View.noContent();
        });
    }

    /** The path's parameters in their order, or empty if the path is not this endpoint's. */
    Optional<Map<String, String>> match(String requested) {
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
