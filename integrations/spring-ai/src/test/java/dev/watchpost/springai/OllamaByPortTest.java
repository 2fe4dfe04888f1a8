package dev.watchpost.springai;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.Message;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.metadata.ChatResponseMetadata;
import org.springframework.ai.chat.metadata.DefaultUsage;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.openai.OpenAiChatOptions;

class OllamaByPortTest {
    @Test
    void aCutPromptIsNoticedWhereTheOptionsNameOllamasPort() {
        ChatModel cutting = new ChatModel() {
            @Override
            public ChatResponse call(Prompt prompt) {
                return new ChatResponse(
                        List.of(new Generation(new AssistantMessage("Nothing to report."))),
                        ChatResponseMetadata.builder()
                                .usage(new DefaultUsage(2_050, 4))
                                .build());
            }

            @Override
            public ChatOptions getOptions() {
                return OpenAiChatOptions.builder()
                        .baseUrl("http://localhost:11434/v1")
                        .model("any")
                        .build();
            }
        };
        ChatRequest rows = ChatRequest.builder()
                .messages(List.of(new Message.User("ticket ".repeat(5_000))))
                .build();

        assertThatThrownBy(() -> SpringAiModel.of(cutting).chat(rows)).hasMessageContaining("OLLAMA_CONTEXT_LENGTH");
    }
}
