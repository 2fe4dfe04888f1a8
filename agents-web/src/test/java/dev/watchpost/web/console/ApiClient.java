package dev.watchpost.web.console;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.internal.Json;
import dev.watchpost.web.TestServer;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.StreamSupport;

/** Calls a mounted console over real HTTP, with the same headers each time. */
record ApiClient(TestServer server, Map<String, String> headers) {
    record Reply(HttpResponse<String> response) {
        int status() {
            return response.statusCode();
        }

        String text() {
            return response.body();
        }

        JsonNode json() {
            return Json.parse(text());
        }

        String header(String name) {
            return response.headers().firstValue(name).orElse("");
        }

        /** One field of each of a list's items. */
        List<String> each(String pointer) {
            return StreamSupport.stream(json().get("items").spliterator(), false)
                    .map(item -> item.at(pointer).asText())
                    .toList();
        }
    }

    ApiClient with(String header, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(header, value);
        return new ApiClient(server, more);
    }

    Reply get(String path) {
        return send("GET", path, "");
    }

    Reply post(String path, Object body) {
        return send("POST", path, body);
    }

    /** The body is text to send as it is, or anything else to send as JSON. */
    Reply send(String method, String path, Object body) {
        HttpRequest.Builder request = HttpRequest.newBuilder(server.uri(path))
                .method(
                        method,
                        HttpRequest.BodyPublishers.ofString(body instanceof String text ? text : Json.write(body)))
                .header("Content-Type", "application/json");
        headers.forEach(request::setHeader);
        try {
            return new Reply(server.send(request));
        } catch (Exception e) {
            throw new AssertionError(method + " " + path, e);
        }
    }
}
