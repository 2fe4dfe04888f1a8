package dev.watchpost.api;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.internal.Json;
import dev.watchpost.web.console.internal.http.Endpoint;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.yaml.snakeyaml.Yaml;

/**
 * Lists HTTP routes. The route tables say which there are and who may call them. The OpenAPI file, to which {@code
 * EveryRouteTest} holds the server, says what each takes and answers.
 */
final class RouteListing {
    private final JsonNode openApi;
    private final SortedMap<String, List<String>> lines = new TreeMap<>();

    private RouteListing(String openApi) {
        this.openApi = Json.tree(new Yaml().<Object>load(openApi));
    }

    /** @param others the routes outside the operator API, as in {@code GET /} */
    static Listing of(List<Endpoint> endpoints, String openApi, List<String> others) {
        RouteListing listing = new RouteListing(openApi);
        others.forEach(route -> listing.lines.put(route, List.of("route")));
        endpoints.forEach(listing::addEndpoint);
        listing.addSchemas();
        return new Listing(listing.lines);
    }

    private void addEndpoint(Endpoint endpoint) {
        JsonNode path = openApi.path("paths").required(endpoint.path());
        JsonNode operation = path.required(endpoint.method().toLowerCase(Locale.ROOT));
        lines.put(
                endpoint.toString(),
                Stream.of(callers(endpoint.kind()), query(path), query(operation), body(operation), answers(operation))
                        .flatMap(some -> some)
                        .distinct()
                        .toList());
    }

    private void addSchemas() {
        openApi.at("/components/schemas")
                .forEachEntry((name, schema) -> lines.put(
                        "schema " + name, shape("$", schema).distinct().toList()));
    }

    private static Stream<String> callers(Endpoint.Kind kind) {
        return switch (kind) {
            case OPEN -> Stream.of("for operators", "for viewers", "for anyone");
            case READ -> Stream.of("for operators", "for viewers");
            case CHANGE -> Stream.of("for operators");
        };
    }

    private Stream<String> query(JsonNode holder) {
        return holder.path("parameters")
                .valueStream()
                .map(this::resolved)
                .filter(parameter -> !parameter.path("in").asText().equals("path"))
                .flatMap(parameter -> {
                    String name = parameter.path("in").asText() + " "
                            + parameter.path("name").asText();
                    return Stream.concat(
                            shape("takes " + name, parameter.path("schema")),
                            parameter.path("required").asBoolean()
                                    ? Stream.of(Listing.REQUIREMENT + name)
                                    : Stream.empty());
                });
    }

    private Stream<String> body(JsonNode operation) {
        JsonNode content = resolved(operation.path("requestBody")).path("content");
        Stream<String> required = content.valueStream()
                .flatMap(
                        media -> resolved(media.path("schema")).path("required").valueStream())
                .map(field -> Listing.REQUIREMENT + "$." + field.asText());
        return Stream.concat(content("takes", content), required);
    }

    private Stream<String> answers(JsonNode operation) {
        return operation.path("responses").propertyStream().flatMap(response -> {
            String answers = "answers " + response.getKey();
            JsonNode content = resolved(response.getValue()).path("content");
            return content.isEmpty() ? Stream.of(answers) : content(answers, content);
        });
    }

    private static Stream<String> content(String verb, JsonNode content) {
        return content.propertyStream()
                .flatMap(media -> Stream.concat(
                        Stream.of(verb + " " + media.getKey()),
                        shape(verb + " $", media.getValue().path("schema"))));
    }

    /** A line for each value in a schema, by its JSONPath, and one for each of its constants. */
    private static Stream<String> shape(String place, JsonNode schema) {
        Stream<String> constants = schema.path("enum").valueStream().map(constant -> place + " = " + constant.asText());
        Stream<String> fields = schema.path("properties")
                .propertyStream()
                .flatMap(field -> shape(place + "." + field.getKey(), field.getValue()));
        Stream<String> items = Stream.of("items", "additionalProperties")
                .filter(keyword -> schema.path(keyword).isObject())
                .flatMap(keyword -> shape(place + "[*]", schema.get(keyword)));
        Stream<String> alternatives = Stream.of("oneOf", "anyOf", "allOf")
                .flatMap(keyword -> schema.path(keyword).valueStream())
                .flatMap(alternative -> shape(place, alternative));
        List<String> inside = Stream.of(constants, fields, items, alternatives)
                .flatMap(some -> some)
                .toList();
        String type = typeOf(schema);
        // What is inside says as much as "object" or "array" would.
        boolean implied = !inside.isEmpty() && Set.of("any", "object", "array").contains(type);
        Stream<String> itself = implied ? Stream.empty() : Stream.of(place + ": " + type + defaultOf(schema));
        return Stream.concat(itself, inside.stream());
    }

    private static String typeOf(JsonNode schema) {
        if (schema.has("$ref")) {
            return schema.get("$ref").asText().replaceFirst(".*/", "");
        }
        JsonNode type = schema.path("type");
        return type.isArray()
                ? type.valueStream()
                        .map(JsonNode::asText)
                        .sorted(Comparator.reverseOrder())
                        .collect(Collectors.joining(" or "))
                : type.asText("any");
    }

    private static String defaultOf(JsonNode schema) {
        return schema.has("default") ? ", by default " + schema.get("default").asText() : "";
    }

    private JsonNode resolved(JsonNode node) {
        return node.has("$ref") ? openApi.requiredAt(node.get("$ref").asText().substring(1)) : node;
    }
}
