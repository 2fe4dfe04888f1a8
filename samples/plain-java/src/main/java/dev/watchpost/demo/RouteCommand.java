package dev.watchpost.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.demo.output.Output;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.Problem;
import dev.watchpost.routing.InboundMessage;
import dev.watchpost.routing.Route;
import dev.watchpost.routing.Router;
import dev.watchpost.routing.RoutingConfig;
import dev.watchpost.routing.RoutingHost;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.LineNumberReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "route",
        description =
                "Routes messages from standard input, one a line: {\"channel\",\"text\",\"senderIsStaff\",\"slotsPresent\"}.")
final class RouteCommand implements Callable<Integer> {
    private static final List<String> FIELDS = List.of("channel", "text", "senderIsStaff", "slotsPresent");
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    private final Demo demo;
    private final RoutingHost host = RoutingHost.preset();
    private final Set<String> noticed = new HashSet<>();

    @Option(names = "--config", required = true, paramLabel = "FILE", description = "A routing document.")
    private Path file = Path.of("");

    @Option(names = "--explain", description = "Also print why each message went where it did.")
    private boolean explain;

    RouteCommand(Demo demo) {
        this.demo = demo;
    }

    @Override
    public Integer call() throws IOException {
        Output output = demo.newOutput();
        RoutingConfig config = readConfig();
        config.warnings().forEach(warning -> output.notice(file + ": warning: " + warning));
        Router router = config.compile();

        var lines =
                new LineNumberReader(new InputStreamReader(demo.environment().in(), UTF_8.newDecoder()));
        try {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                String where = "standard input:" + lines.getLineNumber();
                JsonNode json = parse(line, where);
                if (!json.isMissingNode()) {
                    InboundMessage message = message(json, where, output);
                    output.json(explain ? explained(router.explain(message)) : keys(router.route(message)));
                }
            }
        } catch (CharacterCodingException e) {
            throw new InvalidInputException(
                    "standard input:" + (lines.getLineNumber() + 1),
                    "holds bytes that are not UTF-8 text, here or further on");
        }
        return 0;
    }

    private RoutingConfig readConfig() {
        if (!Files.isRegularFile(file)) {
            throw new InvalidInputException(file.toString(), Files.exists(file) ? "is not a file" : "no such file");
        }
        try {
            return RoutingConfig.fromJson(JSON.readTree(file.toFile()), host);
        } catch (JsonProcessingException e) {
            throw notJson(
                    e.getLocation() == null
                            ? file.toString()
                            : file + ":" + e.getLocation().getLineNr(),
                    e);
        } catch (IOException e) {
            throw new InvalidInputException(file.toString(), "cannot be read: " + e.getMessage());
        } catch (InvalidInputException e) {
            throw new InvalidInputException(e.problems().stream()
                    .map(problem -> new Problem(file.toString(), problem.toString()))
                    .toList());
        }
    }

    /** A missing node for a blank line. Given bytes, Jackson passes over a byte-order mark. */
    private static JsonNode parse(String line, String where) throws IOException {
        try {
            return JSON.readTree((line.strip() + "\n").getBytes(UTF_8));
        } catch (JsonProcessingException e) {
            throw notJson(where, e);
        }
    }

    private InboundMessage message(JsonNode json, String where, Output output) {
        JsonNode staff = json.path("senderIsStaff");
        JsonNode slots = json.path("slotsPresent");
        require(json.path("channel").isTextual(), where, "channel must be text");
        require(json.path("text").isTextual(), where, "text must be text");
        require(!json.hasNonNull("senderIsStaff") || staff.isBoolean(), where, "senderIsStaff must be true or false");
        require(
                !json.hasNonNull("slotsPresent")
                        || (slots.isArray() && slots.valueStream().allMatch(JsonNode::isTextual)),
                where,
                "slotsPresent must be a list of names");

        String channel = json.get("channel").asText().strip().toLowerCase(Locale.ROOT);
        if (!host.channels().contains(channel) && noticed.add("channel " + channel)) {
            output.notice(where + ": warning: the channel '" + channel + "' is none of " + host.channels());
        }
        for (Map.Entry<String, JsonNode> field : json.properties()) {
            if (!FIELDS.contains(field.getKey()) && noticed.add("field " + field.getKey())) {
                output.notice(where + ": warning: the field '" + field.getKey() + "' is none of " + FIELDS);
            }
        }
        return InboundMessage.of(channel, json.get("text").asText())
                .withStaffLookup(staff::asBoolean)
                .withSlotLookup(() -> slots.valueStream().map(JsonNode::asText).collect(Collectors.toSet()));
    }

    private static ObjectNode keys(Route route) {
        return JSON.createObjectNode()
                .put("caseKey", route.caseKey())
                .put("branchKey", route.branchKey().orElse(null));
    }

    private static ObjectNode explained(Route route) {
        ObjectNode json = keys(route).put("reason", route.reason());
        ArrayNode passedOver = json.putArray("passedOver");
        route.passedOver()
                .forEach(lost -> passedOver
                        .addObject()
                        .put("caseKey", lost.caseKey())
                        .put("branchKey", lost.branchKey().orElse(null))
                        .put("reason", lost.reason()));
        return json;
    }

    private static void require(boolean holds, String where, String rule) {
        if (!holds) {
            throw new InvalidInputException(where, rule);
        }
    }

    private static InvalidInputException notJson(String where, JsonProcessingException failure) {
        return new InvalidInputException(where, "is not valid JSON: " + failure.getOriginalMessage());
    }
}
