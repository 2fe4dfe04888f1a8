package dev.watchpost.tools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.watchpost.alert.AlertResult;
import dev.watchpost.testkit.FakeToolContext;
import dev.watchpost.tool.Tool;
import dev.watchpost.tool.ToolResult;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AlertToolsTest {
    private final FakeToolContext context =
            FakeToolContext.builder().agent("auditor").build();
    private final Tool alert = AlertTools.create().tools().get(0);

    @Test
    void anIdIsTheSameSubjectAsANumberOrText() {
        List<String> answers = Stream.of("42", "42.0", "\" 42 \"")
                .map(id -> context.call(
                                alert, "{\"conversationId\": " + id + ", \"tag\": \"stale\", \"title\": \"Old\"}")
                        .content())
                .toList();

        String again = "{\"posted\":false,\"reason\":\"already_tagged\"}";
        assertThat(answers).containsExactly("{\"posted\":true,\"messageId\":\"alert-1\"}", again, again);
        assertThat(context.raised()).containsExactly(new FakeToolContext.RaisedAlert("42", "auditor/stale", "Old", ""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"conversationId": " ", "tag": "stale", "title": "Old"}     | conversationId must be
            {"conversationId": 1, "tag": "stale", "title": " "}         | title must not be blank
            {"conversationId": 1, "tag": "other/stale", "title": "Old"} | tag_refused
            """)
    void aBadCallIsAnErrorAndRaisesNothing(String arguments, String cause) {
        ToolResult result = context.call(alert, arguments);

        assertThat(result.error()).isTrue();
        assertThat(result.content()).contains(cause);
        assertThat(context.raised()).isEmpty();
    }

    @Test
    void anAlertThatIsOnlyQueuedDoesNotReadAsPosted() {
        assertThat(AlertTools.report(AlertResult.of(AlertResult.Outcome.QUEUED, "on its way")))
                .isEqualTo(ToolResult.of("{\"posted\":false,\"reason\":\"queued\",\"detail\":\"on its way\"}"));
    }

    @Test
    void eachChannelHasAToolAndARepeatedCallPostsOnce() {
        List<Tool> tools = AlertTools.channels("#leads", "compliance").tools();

        context.call(tools.get(1), "{\"text\": \"**Digest**\"}");
        context.repeat(tools.get(1), "{\"text\": \"**Digest**\"}");

        assertThat(context.call(tools.get(1), "{\"text\": \" \"}").error()).isTrue();
        assertThat(tools).extracting(Tool::name).containsExactly("slack-send-compliance", "slack-send-leads");
        assertThat(context.posted()).containsExactly(new FakeToolContext.Post("#leads", "**Digest**"));
    }

    @Test
    void refusesAChannelThatGivesNoToolNameOfItsOwn() {
        assertThatThrownBy(() -> AlertTools.channels("#a", "a")).hasMessageContaining("twice");
        assertThatThrownBy(() -> AlertTools.channels("#büro")).hasMessageContaining("cannot be part of a tool's name");
        assertThat(AlertTools.channels(Map.of("office", "#büro")).tools().get(0).name())
                .isEqualTo("slack-send-office");
    }
}
