package dev.watchpost.web.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.watchpost.internal.Json;
import java.net.URLEncoder;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.yaml.snakeyaml.Yaml;

/** The OpenAPI file, as far as the tests need to read it. */
final class OpenApi {
    private static final JsonNode FILE =
            Json.tree(new Yaml().<Object>load(OpenApi.class.getResourceAsStream("openapi.yaml")));
    private static final Pattern PARAMETER = Pattern.compile("\\{(\\w+)}");

    private final String method;
    private final String path;
    private final JsonNode operation;

    /** The operation that is named as {@code GET /api/runs}. */
    OpenApi(String name) {
        method = name.split(" ", 2)[0];
        path = name.split(" ", 2)[1];
        operation = FILE.path("paths").path(path).path(method.toLowerCase(Locale.ROOT));
    }

    static List<String> operations() {
        return FILE.path("paths")
                .propertyStream()
                .flatMap(item -> item.getValue()
                        .propertyStream()
                        .filter(entry -> !entry.getKey().equals("parameters"))
                        .map(entry -> entry.getKey().toUpperCase(Locale.ROOT) + " " + item.getKey()))
                .toList();
    }

    static List<String> brokenReferences() {
        return FILE.findValuesAsText("$ref").stream()
                .filter(ref -> FILE.at(ref.substring(1)).isMissingNode())
                .toList();
    }

    boolean isOpen() {
        return operation.has("security");
    }

    List<String> parametersInPath() {
        return PARAMETER.matcher(path).results().map(match -> match.group(1)).toList();
    }

    List<String> declaredPathParameters() {
        return parameters("path")
                .map(parameter -> parameter.get("name").asText())
                .toList();
    }

    /** Sends the operation's own example. */
    ApiClient.Reply sendExample(ApiClient client, Map<String, String> samples) {
        String address = PARAMETER
                .matcher(path)
                .replaceAll(match -> requireNonNull(samples.get(match.group(1)), "no sample of " + match.group()));
        String query = parameters("query")
                .filter(parameter -> parameter.has("example"))
                .map(parameter -> parameter.get("name").asText() + "="
                        + URLEncoder.encode(parameter.get("example").asText(), UTF_8))
                .collect(Collectors.joining("&", "?", ""));
        JsonNode example = resolve(operation.path("requestBody"))
                .path("content")
                .path("application/json")
                .path("example");
        return client.send(method, address + query, example.isMissingNode() ? "" : example);
    }

    /** How a reply departs from what the file says of it. A field that the file lacks counts. */
    List<String> departures(ApiClient.Reply reply) {
        JsonNode response = reply.status() >= 400
                ? FILE.at("/components/responses/Problem")
                : resolve(operation.path("responses").path("" + reply.status()));
        if (response.isMissingNode()) {
            return List.of("the status " + reply.status() + " is not described");
        }
        String type = reply.header("Content-Type").replaceFirst(";.*", "");
        if (!reply.text().isEmpty() && !response.path("content").has(type)) {
            return List.of("the type " + type + " is not described");
        }
        if (!(response.path("content").path(type).path("schema") instanceof ObjectNode schema)) {
            return List.of();
        }
        ObjectNode whole =
                schema.deepCopy().set("components", FILE.get("components").deepCopy());
        closeObjects(whole);
        return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                .getSchema(whole)
                .validate(reply.json())
                .stream()
                .map(Object::toString)
                .toList();
    }

    private static void closeObjects(JsonNode node) {
        node.forEach(OpenApi::closeObjects);
        if (node instanceof ObjectNode object && object.has("properties")) {
            object.put("additionalProperties", false);
        }
    }

    private Stream<JsonNode> parameters(String place) {
        return Stream.of(FILE.path("paths").path(path), operation)
                .flatMap(holder -> holder.path("parameters").valueStream())
                .map(OpenApi::resolve)
                .filter(parameter -> parameter.get("in").asText().equals(place));
    }

    private static JsonNode resolve(JsonNode node) {
        return node.has("$ref") ? FILE.at(node.get("$ref").asText().substring(1)) : node;
    }
}
