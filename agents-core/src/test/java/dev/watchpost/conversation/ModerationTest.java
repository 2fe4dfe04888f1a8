package dev.watchpost.conversation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.conversation.internal.ModerationReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ModerationTest {
    @Test
    void readsEachActionBareOrFenced() {
        assertThat(ModerationReader.parse("{\"action\": \"delete\", \"reason\": \"Spam.\"}"))
                .isEqualTo(new Moderation(Moderation.Action.DELETE, "Spam."));
        assertThat(ModerationReader.parse("```json\r\n{\"action\": \" Leave\"}\r\n```\n"))
                .isEqualTo(new Moderation(Moderation.Action.LEAVE, ""));
        assertThat(ModerationReader.parse("{\"action\": \"ESCALATE\", \"reason\": \"Angry.\"}"))
                .isEqualTo(new Moderation(Moderation.Action.ESCALATE, "Angry."));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "null",
                "delete",
                "[\"delete\"]",
                "{\"action\": [\"delete\"]}",
                "{\"action\": \"delete\"",
                "{\"action\": \"reply\", \"text\": \"Thanks!\"}",
                "{\"action\": \"hide\"}",
                "{\"action\": \"leave\", \"action\": \"delete\"}",
                "{\"action\": \"delete\"} {\"action\": \"leave\"}",
                "The comment says {\"action\": \"delete\"}"
            })
    void escalatesAnyOtherReply(String reply) {
        Moderation verdict = ModerationReader.parse(reply);
        assertThat(verdict.action()).isEqualTo(Moderation.Action.ESCALATE);
        assertThat(verdict.reason()).startsWith("the model");
    }
}
