package dev.watchpost.web;

import static dev.watchpost.web.Delivery.SECRET;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.internal.Json;
import dev.watchpost.slack.SlackWebhooks;
import dev.watchpost.testsupport.SharedData;
import dev.watchpost.webhook.WebhookResult;
import dev.watchpost.webhook.WebhookSource;
import java.io.InputStream;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Posts every recorded payload over HTTP, signed as its sender would sign it. */
class RecordedPayloadsTest {
    private static final Map<String, WebhookSource> SOURCES = Map.of(
            "github",
            WebhookSources.gitHub(SECRET),
            "jira",
            WebhookSources.jira(SECRET),
            "sentry",
            WebhookSources.sentry(SECRET),
            "slack",
            SlackWebhooks.signedWith(SECRET));

    private final RecordingReceiver receiver = new RecordingReceiver();

    @ParameterizedTest
    @EnumSource
    void eachBecomesTheRightEventOrIsIgnoredWithAReason(TestServer.Kind kind) throws Exception {
        WebhookIntake.Builder intake = WebhookIntake.builder();
        SOURCES.forEach((name, source) -> intake.endpoint(name, source, receiver));
        List<String> seen = new ArrayList<>();
        try (TestServer server = TestServer.start(kind, "", intake.build());
                Stream<Path> files = Files.walk(SharedData.path("webhooks"))) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".json")).toList()) {
                String sender = file.getParent().getFileName().toString();
                String name = file.getFileName().toString().replace(".json", "");

                assertThat(server.post("/webhooks/" + sender, signed(sender, name, Files.readString(file)))
                                .statusCode())
                        .as(name)
                        .isEqualTo(200);
                seen.add(sender + "/" + name + " -> " + describe(receiver.last()));
            }
        }
        try (InputStream expected = getClass().getResourceAsStream("recorded-payloads.txt")) {
            assertThat(seen)
                    .containsExactlyInAnyOrderElementsOf(
                            new String(expected.readAllBytes(), UTF_8).lines().toList());
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "github/pull_request.closed.merged",
                "jira/cloud-comment-created",
                "sentry/issue.created",
                "slack/event_callback.message.message_deleted",
                "slack/event_callback.reaction_added",
                "slack/block_actions.message-1"
            })
    void noFieldOfAnUnexpectedTypeMakesASourceThrow(String sample) throws Exception {
        String[] parts = sample.split("/", 2);
        ObjectNode body = (ObjectNode) Json.parse(Files.readString(SharedData.path("webhooks/" + sample + ".json")));
        List<ObjectNode> parents = new ArrayList<>(List.of(body));
        body.valueStream().filter(JsonNode::isObject).forEach(child -> parents.add((ObjectNode) child));
        JsonNode odd = Json.parse("[null, 1e999, [{}], {}, \"" + "x".repeat(300) + "\"]");

        for (ObjectNode parent : parents) {
            for (String field : parent.propertyStream().map(Map.Entry::getKey).toList()) {
                JsonNode original = parent.get(field);
                for (JsonNode value : odd) {
                    parent.set(field, value);
                    WebhookResult result =
                            signed(parts[0], parts[1], body.toString()).readBy(SOURCES.get(parts[0]));

                    assertThat(result.reply().status())
                            .as("%s = %s", field, value)
                            .isIn(200, 400);
                }
                parent.set(field, original);
            }
        }
    }

    /** A file's name starts with what its sender puts in the event header. */
    private static Delivery signed(String sender, String name, String body) {
        String event = name.split("\\.", 2)[0];
        return switch (sender) {
            case "github" -> Delivery.gitHub(event, body);
            case "sentry" -> Delivery.sentry(event, body);
            case "jira" -> Delivery.jira(body);
            default ->
                Delivery.slack(event.equals("block_actions") ? "payload=" + URLEncoder.encode(body, UTF_8) : body);
        };
    }

    private static String describe(WebhookResult result) {
        return result.reason()
                .map(reason -> "ignored: " + reason)
                .orElseGet(() -> result.events().stream()
                        .map(event -> event.type()
                                + event.subject().map(subject -> " " + subject).orElse(""))
                        .collect(Collectors.joining(", ")));
    }
}
