package dev.watchpost.web;

import static dev.watchpost.web.Delivery.SECRET;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.slack.SlackWebhooks;
import dev.watchpost.testsupport.SharedData;
import dev.watchpost.webhook.WebhookResult;
import java.io.InputStream;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Posts every recorded payload over HTTP, signed as its sender would sign it. */
class RecordedPayloadsTest {
    private final RecordingReceiver receiver = new RecordingReceiver();
    private final WebhookIntake intake = WebhookIntake.builder()
            .endpoint("github", WebhookSources.gitHub(SECRET), receiver)
            .endpoint("jira", WebhookSources.jira(SECRET), receiver)
            .endpoint("sentry", WebhookSources.sentry(SECRET), receiver)
            .endpoint("slack", SlackWebhooks.signedWith(SECRET), receiver)
            .build();

    @ParameterizedTest
    @EnumSource
    void eachBecomesTheRightEventOrIsIgnoredWithAReason(TestServer.Kind kind) throws Exception {
        List<String> seen = new ArrayList<>();
        try (TestServer server = TestServer.start(kind, "", intake);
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
