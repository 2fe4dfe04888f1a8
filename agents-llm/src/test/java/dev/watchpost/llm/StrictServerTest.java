package dev.watchpost.llm;

import static dev.watchpost.llm.CannedServer.HELLO;
import static dev.watchpost.llm.CannedServer.asking;
import static dev.watchpost.testkit.ScriptedReply.call;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.internal.Json;
import dev.watchpost.model.ChatModel;
import dev.watchpost.model.Message;
import dev.watchpost.model.ToolAnswer;
import dev.watchpost.model.ToolSpec;
import dev.watchpost.testkit.LoopbackModelServer;
import dev.watchpost.testkit.ScriptedModel;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Spoils one part of a request that was accepted, to show that the strict stand-in can refuse. */
class StrictServerTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            messages|claude|/system|"Changed."|bound to a different conversation
            messages|claude|/tools/0/description|"Changed."|bound to a different conversation
            messages|claude|/messages/0/content/0/text|"Changed."|bound to a different conversation
            messages|claude|/messages/3/content/0||bound to a different conversation
            messages|claude|/messages/1/content/0||
            messages|claude|/messages/5/content/0/thinking|"Changed."|cannot be modified
            messages|claude|/tools/0/input_schema/anyOf|[]|anyOf at the top level
            messages|claude|/temperature|0|no field temperature
            chat/completions|gemini|/messages/3/tool_calls/0/extra_content||missing a thought_signature
            chat/completions|deepseek|/messages/1/reasoning_content||must be passed back
            chat/completions|gpt-4.1|/messages/1/reasoning_content|"Hm."|no field reasoning_content
            chat/completions|gpt-5.4|/reasoning_effort|"low"|use /v1/responses
            chat/completions|gpt-4.1|/model|"mistral"|not a valid call id
            responses|gpt-5.6|/input/1/encrypted_content||not stored
            responses|gpt-5.6|/model|"gpt-5.5"|could not be verified
            responses|gpt-5.6|/input/1||without its required reasoning item
            responses|gpt-5.6|/input/2/id||without its required following item
            responses|gpt-5.6|/max_tokens|99|no field max_tokens
            """)
    void aSpoiledRequest(String path, String name, String pointer, String value, String violation) throws IOException {
        try (LoopbackModelServer vendor = LoopbackModelServer.start(ScriptedModel.reacting(turn -> call("t")))
                .strict()) {
            String url = vendor.openAiUrl() + "/" + path;
            converse(
                    path.equals("messages")
                            ? AnthropicModel.builder()
                                    .baseUrl(url)
                                    .apiKey("any")
                                    .model(name)
                                    .build()
                            : OpenAiModel.builder().baseUrl(url).model(name).build());
            JsonNode request = vendor.requests().get(3).deepCopy();
            spoil(request, pointer, value);

            new OkHttpClient()
                    .newCall(new Request.Builder()
                            .url(url)
                            .header("anthropic-version", "2023-06-01")
                            .post(RequestBody.create(request.toString(), MediaType.get("application/json")))
                            .build())
                    .execute()
                    .close();

            assertThat(vendor.violations())
                    .hasSize(violation == null ? 0 : 1)
                    .allMatch(reason -> reason.contains(violation));
        }
    }

    private static void converse(ChatModel model) {
        List<Message> messages = new ArrayList<>(List.of(HELLO));
        for (int i = 0; i < 4; i++) {
            Message.Assistant said = model.chat(asking().toBuilder()
                            .messages(messages)
                            .tools(List.of(new ToolSpec("t", "A tool.", Json.object())))
                            .build())
                    .message();
            messages.add(said);
            messages.add(new Message.ToolAnswers(
                    List.of(new ToolAnswer(said.toolCalls().get(0).id(), "t", "OK", false))));
        }
    }

    private static void spoil(JsonNode request, String pointer, String value) {
        JsonNode parent = request.at(pointer.substring(0, pointer.lastIndexOf('/')));
        String last = pointer.substring(pointer.lastIndexOf('/') + 1);
        if (parent instanceof ArrayNode array) {
            array.remove(Integer.parseInt(last));
        } else if (value == null) {
            ((ObjectNode) parent).remove(last);
        } else {
            ((ObjectNode) parent).set(last, Json.parse(value));
        }
    }
}
