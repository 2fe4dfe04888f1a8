package dev.watchpost.testkit;

import static dev.watchpost.testkit.ScriptedReply.call;
import static dev.watchpost.testkit.ScriptedReply.rateLimited;
import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.watchpost.model.ChatReply;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.Message;
import dev.watchpost.model.ModelException;
import dev.watchpost.model.StopReason;
import dev.watchpost.model.ToolAnswer;
import dev.watchpost.model.ToolCall;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ScriptedModelTest {
    private static final Message SCAN = new Message.User("Scan.");

    private static ChatRequest asking(Message... messages) {
        return ChatRequest.builder().messages(List.of(messages)).build();
    }

    @Test
    void aStepReadsTheAnswerToTheCallBeforeIt() {
        ScriptedModel model = ScriptedModel.of(call("count", Map.of("of", "tickets")))
                .then(turn -> say(turn.index() + ": " + turn.lastJson("count").get("n")));

        ChatReply first = model.chat(asking(SCAN));
        Message answers = new Message.ToolAnswers(List.of(new ToolAnswer("call_0_0", "count", "{\"n\":7}", false)));
        ChatReply second = model.chat(asking(SCAN, first.message(), answers));

        assertThat(first.message().toolCalls())
                .containsExactly(new ToolCall("call_0_0", "count", "{\"of\":\"tickets\"}"));
        assertThat(first.stopReason()).isEqualTo(StopReason.TOOL_CALLS);
        assertThat(second.message().text()).isEqualTo("1: 7");
        assertThat(second.usage().input()).isGreaterThan(first.usage().input());
        assertThat(model.lastTurn().input()).isEqualTo("Scan.");
    }

    @Test
    void failsAsScriptedAndThenForLackOfScript() {
        ScriptedModel model = ScriptedModel.of(
                rateLimited(Duration.ofSeconds(9)), call("a", "{\"cut").cutOff());

        assertThatThrownBy(() -> model.chat(asking(SCAN)))
                .isInstanceOfSatisfying(
                        ModelException.class, e -> assertThat(e.retryAfter()).contains(Duration.ofSeconds(9)));
        assertThat(model.chat(asking(SCAN)).stopReason()).isEqualTo(StopReason.LENGTH);
        assertThatThrownBy(() -> model.chat(asking(SCAN))).hasMessage("the scripted model has no reply for call 3");
    }

    @Test
    void concurrentCallsEachTakeOneStep() {
        ScriptedModel model = ScriptedModel.of();
        IntStream.range(0, 500).forEach(i -> model.then(say("reply " + i)));

        List<String> replies = IntStream.range(0, 500)
                .parallel()
                .mapToObj(i -> model.chat(asking(SCAN)).message().text())
                .toList();

        assertThat(replies).doesNotHaveDuplicates();
        assertThat(model.calls()).isEqualTo(500);
        assertThat(model.remaining()).isZero();
    }
}
