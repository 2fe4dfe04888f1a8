package dev.watchpost.modeltests;

import dev.langchain4j.model.anthropic.AnthropicChatModel;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.watchpost.langchain4j.LangChain4jModel;
import dev.watchpost.llm.AnthropicModel;
import dev.watchpost.llm.OpenAiModel;
import dev.watchpost.model.ChatModel;
import java.util.List;
import java.util.function.BiFunction;

/**
 * A client or bridge, set up for one vendor.
 *
 * @param carriesReasoning whether the vendor's stand-in reasons, and the client is able to send that back
 * @param connect makes the model from a server's address, with no path, and a key
 */
public record Client(String name, Wire wire, boolean carriesReasoning, BiFunction<String, String, ChatModel> connect) {
    public static final String CLAUDE = "claude-fable-5-1";
    public static final String GPT = "gpt-4.1";
    public static final String GEMINI = "gemini-3-pro";
    public static final String DEEPSEEK = "deepseek-v4-pro";

    public static final Client MESSAGES = new Client(
            "messages",
            Wire.MESSAGES,
            true,
            (url, key) -> AnthropicModel.builder()
                    .baseUrl(url)
                    .apiKey(key)
                    .model(CLAUDE)
                    .build());
    public static final Client RESPONSES = new Client(
            "responses",
            Wire.RESPONSES,
            true,
            (url, key) -> openAi(url, key, "gpt-5.6-sol")
                    .api(OpenAiModel.Api.RESPONSES)
                    .build());
    public static final Client CHAT = chat(GPT, false);
    public static final Client CHAT_GEMINI = chat(GEMINI, true);
    public static final Client CHAT_DEEPSEEK = chat(DEEPSEEK, true);
    public static final Client CHAT_MISTRAL = chat("mistral-large", false);

    public static final Client LANGCHAIN4J_OPENAI = new Client(
            "langchain4j-openai",
            Wire.CHAT,
            true,
            (url, key) -> LangChain4jModel.of(OpenAiChatModel.builder()
                    .baseUrl(url + "/v1")
                    .apiKey(key)
                    .modelName(DEEPSEEK)
                    .returnThinking(true)
                    .sendThinking(true)
                    .maxRetries(0)
                    .build()));
    public static final Client LANGCHAIN4J_ANTHROPIC = new Client(
            "langchain4j-anthropic",
            Wire.MESSAGES,
            true,
            (url, key) -> LangChain4jModel.of(AnthropicChatModel.builder()
                    .baseUrl(url + "/v1")
                    .apiKey(key)
                    .modelName(CLAUDE)
                    .returnThinking(true)
                    .maxRetries(0)
                    .build()));

    /** Those that can stand beside either version of Spring AI. */
    public static List<Client> withoutSpring() {
        return List.of(
                MESSAGES,
                RESPONSES,
                CHAT,
                CHAT_GEMINI,
                CHAT_DEEPSEEK,
                CHAT_MISTRAL,
                LANGCHAIN4J_OPENAI,
                LANGCHAIN4J_ANTHROPIC);
    }

    private static Client chat(String model, boolean reasons) {
        return new Client(
                "chat-" + model.replace('.', '-'),
                Wire.CHAT,
                reasons,
                (url, key) -> openAi(url, key, model).build());
    }

    private static OpenAiModel.Builder openAi(String url, String key, String model) {
        return OpenAiModel.builder().baseUrl(url + "/v1").apiKey(key).model(model);
    }
}
