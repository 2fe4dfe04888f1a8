package dev.watchpost.modeltests;

import static org.assertj.core.api.Assertions.assertThat;

import com.anthropic.models.messages.MessageCreateParams;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.openai.models.chat.completions.ChatCompletionCreateParams;
import com.openai.models.responses.ResponseCreateParams;
import java.util.Map;

/** Reads a request into the types of its vendor's official Java SDK, which are generated from the API's definition. */
final class SdkTypes {
    private SdkTypes() {}

    static void check(JsonNode sent) {
        // The SDKs add this field outside their types.
        ObjectNode request = ((ObjectNode) sent).deepCopy().without("stream");
        Map<String, ?> unknownFields;
        if (request.path("model").asText().startsWith("claude")) {
            unknownFields = com.anthropic.core.ObjectMappers.jsonMapper()
                    .convertValue(request, MessageCreateParams.Body.class)
                    .validate()
                    ._additionalProperties();
        } else if (request.has("input")) {
            unknownFields = com.openai.core.ObjectMappers.jsonMapper()
                    .convertValue(request, ResponseCreateParams.Body.class)
                    .validate()
                    ._additionalProperties();
        } else {
            request.put("model", Client.GPT); // The SDK knows the names of no other vendor's models.
            unknownFields = com.openai.core.ObjectMappers.jsonMapper()
                    .convertValue(request, ChatCompletionCreateParams.Body.class)
                    .validate()
                    ._additionalProperties();
        }
        assertThat(unknownFields).isEmpty();
    }
}
