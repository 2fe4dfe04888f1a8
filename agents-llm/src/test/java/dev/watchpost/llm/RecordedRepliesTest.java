package dev.watchpost.llm;

import static dev.watchpost.llm.CannedServer.HELLO;
import static dev.watchpost.llm.CannedServer.asking;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.internal.Json;
import dev.watchpost.model.ChatModel;
import dev.watchpost.model.ChatReply;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.Message;
import dev.watchpost.model.ModelException;
import dev.watchpost.model.PromptSection;
import dev.watchpost.model.StopReason;
import dev.watchpost.model.ToolAnswer;
import dev.watchpost.model.ToolCall;
import dev.watchpost.model.ToolSpec;
import dev.watchpost.model.Usage;
import dev.watchpost.testsupport.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Replies that real providers sent, and requests that they accepted, as other projects recorded them. */
class RecordedRepliesTest {
    /** File, stop reason, tools called, tokens as input/write/read/output, and how the text starts. */
    private static final String REPLIES = """
            anthropic/one-tool-nested-input|TOOL_CALLS|final_result|746/0/0/73|
            anthropic/parallel-4-tools|TOOL_CALLS|retrieve_entity_info retrieve_entity_info retrieve_entity_info retrieve_entity_info|423/0/0/202|I'll help
            anthropic/parallel-4-tools.final|END||771/0/0/77|Based on the retrieved
            anthropic/redacted-thinking|END||92/0/0/196|I notice that
            anthropic/server-tool-then-tool|TOOL_CALLS|get_exchange_rate|1867/0/0/242|I don't have
            anthropic/stop-sequence|END||32/0/0/5|The beautiful city of
            anthropic/text-thinking-text|END||31/0/0/30|2 + 2 = **4**
            anthropic/thinking-tool|TOOL_CALLS|get_user_country|398/0/0/155|I'll help
            anthropic/thinking-tool.final|END||566/0/0/126|Based on the information
            anthropic/two-tools-no-text|TOOL_CALLS|get_population get_area|781/0/0/74|
            compatible/deepseek-reasoning-2-tools|TOOL_CALLS|get_player_name roll_dice|875/0/0/79|Let me get
            compatible/gemini-tool-empty-id|TOOL_CALLS|get_current_time|35/0/0/74|
            compatible/gpustack-qwen3-tool|TOOL_CALLS|weather|203/0/66/137|
            compatible/groq-2-tools|TOOL_CALLS|get_weather final_result|779/0/0/65|
            compatible/huggingface-finish-length|LENGTH||4/0/0/100|<think>
            compatible/mistral-tool|TOOL_CALLS|get_image|65/0/0/16|
            compatible/ollama-cloud-tool|TOOL_CALLS|final_result|206/0/0/194|
            compatible/ollama-qwen3-parallel-3-tools|TOOL_CALLS|dice_roll dice_roll dice_roll|152/0/0/134|
            compatible/ollama-qwen3-parallel-3-tools.final|END||323/0/0/157|The dice rolls
            compatible/snowflake-tool-empty-finish-reason|TOOL_CALLS|get_weather|568/0/0/55|
            openai/one-tool|TOOL_CALLS|get_weather|48/0/0/14|
            openai/one-tool.final|END||74/0/0/9|The weather in Paris
            openai/parallel-2-tools|TOOL_CALLS|delete_file create_file|71/0/0/46|
            openai/parallel-2-tools.final|END||133/0/0/19|The file `.env`
            """;

    private static final String ERRORS = """
            anthropic/error-400-effort|400|PERMANENT|does not support effort level
            anthropic/error-401|401|PERMANENT|the API key was refused
            anthropic/error-404-model|404|PERMANENT|model: claude-sonet-4-5
            anthropic/error-context-length|400|CONTEXT_TOO_LONG|3333404 tokens
            compatible/deepseek-error-context-length|400|CONTEXT_TOO_LONG|1048565 tokens
            compatible/groq-error-400-tool-use-failed|400|IN_DOUBT|tool_use_failed
            compatible/openrouter-error-429|429|PASSING|Provider returned error
            openai/error-400-unsupported-value|400|PERMANENT|unsupported_value
            openai/error-401|401|PERMANENT|invalid_api_key
            openai/error-404-model|404|PERMANENT|does not exist
            """;

    @RegisterExtension
    final CannedServer server = new CannedServer();

    @Test
    void everyRecordingIsCovered() throws IOException {
        Path root = SharedData.path("llm");
        try (Stream<Path> files = Files.walk(root, 2)) {
            assertThat(files.filter(file -> file.toString().endsWith(".json")))
                    .containsExactlyInAnyOrderElementsOf((REPLIES + ERRORS)
                            .lines()
                            .map(row -> root.resolve(row.substring(0, row.indexOf('|')) + ".json"))
                            .toList());
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = REPLIES)
    void replies(String file, StopReason stop, String tools, String tokens, String start) throws IOException {
        server.answer(200, recording(file));

        ChatReply reply = clientFor(file).chat(asking(HELLO));

        List<ToolCall> calls = reply.message().toolCalls();
        Usage usage = reply.usage();
        assertThat(reply.stopReason()).isEqualTo(stop);
        assertThat(calls.stream().map(ToolCall::name).collect(Collectors.joining(" ")))
                .isEqualTo(requireNonNullElse(tools, ""));
        assertThat(calls).extracting(ToolCall::id).doesNotContain("").doesNotHaveDuplicates();
        assertThat(calls).allMatch(call -> Json.parse(call.arguments()).isObject());
        assertThat(usage.input() + "/" + usage.cacheWrite() + "/" + usage.cacheRead() + "/" + usage.output())
                .isEqualTo(tokens);
        assertThat(reply.message().text().strip())
                .matches(text -> start == null ? text.isEmpty() : text.startsWith(start));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = ERRORS)
    void errors(String file, int status, ModelException.Kind kind, String words) throws IOException {
        server.answer(status, recording(file));

        ModelException failure =
                assertThrows(ModelException.class, () -> clientFor(file).chat(asking(HELLO)));

        assertThat(failure.kind()).isEqualTo(kind);
        assertThat(failure).hasMessageContaining("HTTP " + status).hasMessageContaining(words);
    }

    @ParameterizedTest
    @ValueSource(strings = {"anthropic/parallel-4-tools", "anthropic/thinking-tool"})
    void anthropicIsSentWhatItAccepted(String file) throws Exception {
        JsonNode accepted = Json.parse(recording("requests/" + file + ".final"));
        List<ToolSpec> tools = accepted.get("tools")
                .valueStream()
                .map(tool -> new ToolSpec(
                        tool.get("name").asText(), tool.get("description").asText(), tool.get("input_schema")))
                .toList();

        JsonNode sent = secondRequest(
                file,
                asking(new Message.User(
                                accepted.at("/messages/0/content/0/text").asText()))
                        .toBuilder()
                        .tools(tools)
                        .build(),
                accepted.at("/messages/2/content").findValuesAsText("content"));

        assertThat(sent.get("messages")).isEqualTo(accepted.get("messages"));
        assertThat(sent.get("tools")).isEqualTo(accepted.get("tools"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"openai/one-tool", "openai/parallel-2-tools", "compatible/ollama-qwen3-parallel-3-tools"})
    void chatCompletionsIsSentWhatItAccepted(String file) throws Exception {
        JsonNode accepted = Json.parse(recording("requests/" + file + ".final"));
        // The recording client copied Ollama's reasoning into a second field, and asked for strict schemas.
        accepted.get("messages").forEach(message -> ((ObjectNode) message).remove("reasoning_content"));
        accepted.get("tools").forEach(tool -> ((ObjectNode) tool.get("function")).remove("strict"));
        ChatRequest first = asking(new Message.User(contents(accepted, "user").get(0))).toBuilder()
                .system(contents(accepted, "system").stream()
                        .map(text -> new PromptSection("rules", text, true))
                        .toList())
                .tools(accepted.get("tools").findValues("function").stream()
                        .map(tool -> new ToolSpec(
                                tool.get("name").asText(),
                                tool.get("description").asText(),
                                tool.get("parameters")))
                        .toList())
                .build();

        JsonNode sent = secondRequest(file, first, contents(accepted, "tool"));

        assertThat(sent.get("messages")).isEqualTo(accepted.get("messages"));
        assertThat(sent.get("tools")).isEqualTo(accepted.get("tools"));
    }

    @Test
    void deepSeekGetsItsReasoningBackInTheFormThatItAccepted() throws Exception {
        String file = "compatible/deepseek-reasoning-2-tools";
        JsonNode accepted = Json.parse(recording("requests/" + file)).at("/messages/3");

        JsonNode sent = secondRequest(file, asking(HELLO), List.of("Anne", "4")).at("/messages/1");

        assertThat(sent.fieldNames()).toIterable().containsExactlyInAnyOrderElementsOf(accepted::fieldNames);
        assertThat(sent.at("/tool_calls/0").fieldNames())
                .toIterable()
                .containsExactlyInAnyOrderElementsOf(accepted.at("/tool_calls/0")::fieldNames);
        assertThat(sent.get("reasoning_content"))
                .isEqualTo(Json.parse(recording(file)).findValue("reasoning_content"));
    }

    @Test
    void geminiGetsItsSignatureBackWithAnIdThatMatchesTheAnswer() throws Exception {
        String file = "compatible/gemini-tool-empty-id";

        JsonNode sent = secondRequest(file, asking(HELLO), List.of("Noon"));

        assertThat(sent.at("/messages/1/extra_content"))
                .isEqualTo(Json.parse(recording(file)).findValue("extra_content"));
        assertThat(sent.at("/messages/1/tool_calls/0/id").asText())
                .isNotBlank()
                .isEqualTo(sent.at("/messages/2/tool_call_id").asText());
    }

    @ParameterizedTest
    @ValueSource(strings = {"anthropic/redacted-thinking", "anthropic/server-tool-then-tool"})
    void blocksThatTheClientDoesNotReadGoBackUntouched(String file) throws Exception {
        assertThat(secondRequest(file, asking(HELLO), List.of("0.92")).at("/messages/1/content"))
                .isEqualTo(Json.parse(recording(file)).get("content"));
    }

    /** What the client sends after the recorded reply, once that has been stored as text and read again. */
    private JsonNode secondRequest(String file, ChatRequest first, List<String> results) throws Exception {
        server.answer(200, recording(file));
        server.answer(200, recording(file));
        Message.Assistant stored =
                Json.MAPPER.readValue(Json.write(clientFor(file).chat(first).message()), Message.Assistant.class);
        Iterator<String> result = results.iterator();
        Message answers = new Message.ToolAnswers(stored.toolCalls().stream()
                .map(call -> new ToolAnswer(call.id(), call.name(), result.next(), false))
                .toList());
        clientFor(file)
                .chat(first.toBuilder()
                        .messages(List.of(first.messages().get(0), stored, answers))
                        .build());
        server.nextRequest();
        return server.nextBody();
    }

    private static List<String> contents(JsonNode request, String role) {
        return request.get("messages")
                .valueStream()
                .filter(message -> message.get("role").asText().equals(role))
                .map(message -> message.get("content").asText())
                .toList();
    }

    private ChatModel clientFor(String file) {
        return file.startsWith("anthropic/")
                ? server.anthropic().build()
                : server.openAi().build();
    }

    private static String recording(String file) throws IOException {
        return Files.readString(SharedData.path("llm/" + file + ".json"));
    }
}
