package dev.watchpost.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.internal.Json;
import java.net.URI;
import java.net.URLConnection;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A stand-in that accepted everything would prove nothing about a notifier. */
class SlackWorkspaceTest {
    private final SlackWorkspace workspace = new SlackWorkspace(InstantSource.fixed(Instant.EPOCH));
    private final String channel = workspace.addChannel("#alerts", "public_channel");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            150  | {'type':'header','text':{'type':'plain_text','text':'X'}}
            3000 | {'type':'section','text':{'type':'mrkdwn','text':'X'}}
            3000 | {'type':'section','text':{'type':'mrkdwn','text':'X'},'fields':[{'type':'mrkdwn','text':'a'}]}
            255  | {'type':'divider','block_id':'X'}
            75   | {'type':'actions','elements':[{'type':'button','text':{'type':'plain_text','text':'X'}}]}
            3000 | {'type':'actions','elements':[{'type':'button','text':{'type':'plain_text','text':'a'},'url':'X'}]}
            """)
    void takesATextUpToItsLimitAndNoFurther(int limit, String block) {
        assertThat(post(block.replace("X", "a".repeat(limit))).path("ok").asBoolean())
                .isTrue();
        assertThat(post(block.replace("X", "a".repeat(limit + 1))).path("error").asText())
                .isEqualTo("invalid_blocks");
    }

    @Test
    void refusesTooManyBlocksEmptyTextAndRepeatedIds() {
        post(String.join(",", Collections.nCopies(51, "{'type':'divider'}")));
        post("{'type':'section','text':{'type':'mrkdwn','text':''}}");
        post("{'type':'header','text':{'type':'mrkdwn','text':'a'}}");
        post("{'type':'divider','block_id':'a'},{'type':'divider','block_id':'a'}");

        assertThat(workspace.messages()).isEmpty();
    }

    @Test
    void findsMentionsWhereSlackWould() {
        post(
                "{'type':'context','elements':[{'type':'mrkdwn','text':'<@U01> @here'},{'type':'plain_text','text':'<!channel>'},"
                        + "{'type':'mrkdwn','text':'&lt;!channel&gt; @channel','verbatim':true}]}");

        assertThat(workspace.messages().get(0).mentions()).containsExactly("<@U01>", "@here");
    }

    @Test
    void dropsMetadataWhoseTypeHasADot() {
        for (String type : List.of("a.b", "a_b")) {
            String metadata = Json.write(Map.of("event_type", type, "event_payload", Map.of("id", "n1")));
            workspace.perform("chat.postMessage", Map.of("channel", channel, "text", "hi", "metadata", metadata));
        }

        assertThat(workspace.messages())
                .extracting(message -> message.notificationId().orElse("dropped"))
                .containsExactly("dropped", "n1");
    }

    @Test
    void anUpdateKeepsMetadataThatItLeavesOutAndClearsItWithAnEmptyObject() {
        String metadata = Json.write(Map.of("event_type", "a", "event_payload", Map.of("id", "n1")));
        String ts = workspace
                .perform("chat.postMessage", Map.of("channel", channel, "text", "hi", "metadata", metadata))
                .path("ts")
                .asText();

        workspace.perform("chat.update", Map.of("channel", channel, "ts", ts, "text", "kept"));
        assertThat(workspace.messages().get(0).notificationId()).contains("n1");
        workspace.perform("chat.update", Map.of("channel", channel, "ts", ts, "text", "gone", "metadata", "{}"));
        assertThat(workspace.messages().get(0).notificationId()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"false, 1", "true, 3"})
    void historyLiesBetweenItsBounds(String inclusive, int count) {
        List<String> times = Stream.generate(
                        () -> post("{'type':'divider'}").path("ts").asText())
                .limit(5)
                .toList();

        JsonNode page = workspace.perform(
                "conversations.history",
                Map.of("channel", channel, "oldest", times.get(1), "latest", times.get(3), "inclusive", inclusive));

        assertThat(page.path("messages")).hasSize(count);
    }

    @Test
    void takesAJsonBodyAndTruncatesItsText() throws Exception {
        try (LoopbackSlack slack = LoopbackSlack.start()) {
            String body = Json.write(Map.of(
                    "channel",
                    slack.addChannel("#alerts"),
                    "text",
                    "a".repeat(40_001),
                    "blocks",
                    List.of(Map.of("type", "divider"))));
            URLConnection call =
                    URI.create(slack.baseUrl() + "chat.postMessage").toURL().openConnection();
            call.setRequestProperty("Authorization", "Bearer " + LoopbackSlack.TOKEN);
            call.setRequestProperty("Content-Type", "application/json");
            call.setDoOutput(true);
            call.getOutputStream().write(body.getBytes(UTF_8));
            call.getInputStream().close();

            assertThat(slack.messages().get(0).json().path("text").asText()).hasSize(40_000);
            assertThat(slack.messages().get(0).json().path("blocks")).hasSize(1);
        }
    }

    private JsonNode post(String blocks) {
        return workspace.perform(
                "chat.postMessage", Map.of("channel", channel, "blocks", "[" + blocks.replace('\'', '"') + "]"));
    }
}
