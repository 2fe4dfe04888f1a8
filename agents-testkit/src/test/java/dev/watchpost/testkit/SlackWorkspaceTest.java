package dev.watchpost.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.internal.Json;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.List;
import java.util.Map;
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

    private JsonNode post(String blocks) {
        return workspace.perform(
                "chat.postMessage", Map.of("channel", channel, "blocks", "[" + blocks.replace('\'', '"') + "]"));
    }
}
