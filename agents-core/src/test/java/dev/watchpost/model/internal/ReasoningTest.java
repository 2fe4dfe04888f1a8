package dev.watchpost.model.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.watchpost.model.ChatReply;
import dev.watchpost.model.Message;
import dev.watchpost.model.ModelException;
import dev.watchpost.model.StopReason;
import dev.watchpost.model.Usage;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReasoningTest {
    private static String answerOf(String text) {
        return Reasoning.removed(ChatReply.of(new Message.Assistant(text, List.of(), null), StopReason.END, Usage.NONE))
                .message()
                .text();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<think>Is {\"ok\":false} right?</think>%s",
                "\n<THINK>\nHm.\n</THINK>\n\n%s\n",
                "<think></think><thinking>More.</thinking>%s",
                "<thought>Hm.</thought>%s",
                "<reasoning>Hm.</reasoning>%s",
                "<seed:think>Hm.</seed:think>%s",
                "[THINK]Hm.[/THINK]%s",
                "◁think▷Hm.◁/think▷%s",
                "<|channel|>analysis<|message|>Hm.<|end|><|start|>assistant<|channel|>final<|message|>%s",
                "The template opened it.\n</think>\n\n%s",
                "The template opened it.</think>%s",
                "%s\n<think>An afterthought.</think>"
            })
    void reasoningAroundTheAnswerGoes(String form) {
        for (String answer : List.of("{\"ok\":true}", "All quiet.", "Two lines,\nboth kept.")) {
            assertThat(answerOf(form.formatted(answer))).isEqualTo(answer);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                " Plain, with its space. ",
                "{\"summary\":\"The bot shows <think>this</think> and then a</think> to customers\"}",
                "```json\n{\"summary\":\"a</think>b\"}\n```",
                "Customers see </think> in replies.",
                "Customers see `</think>` in replies.",
                "Ticket 7 says that the bot wrote <think>hm</think>"
            })
    void aTagThatTheAnswerQuotesStays(String text) {
        assertThat(answerOf(text)).isEqualTo(text);
    }

    @Test
    void theAnswerAfterReasoningMayQuoteTheTag() {
        assertThat(answerOf("<think>Hm.</think>{\"quote\":\"a</think>b\"}")).isEqualTo("{\"quote\":\"a</think>b\"}");
    }

    @Test
    void reasoningAloneIsNoAnswer() {
        assertThat(answerOf("<think>Nothing to say.</think>\n")).isEmpty();
        assertThat(assertThrows(ModelException.class, () -> answerOf("<think>I should alert on")))
                .matches(ModelException::retryable);
    }
}
