package dev.watchpost.langchain4j;

import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.model.chat.request.json.JsonRawSchema;
import dev.langchain4j.model.chat.request.json.JsonSchemaElement;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.Message;
import dev.watchpost.model.ToolAnswer;
import dev.watchpost.model.ToolSpec;
import dev.watchpost.model.internal.Accessors;
import dev.watchpost.model.internal.ModelFamily;
import dev.watchpost.model.internal.ToolSchemas;
import dev.watchpost.model.internal.Turns;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Turns our request into LangChain4j's. */
final class Requests {
    private Requests() {}

    /** @param errorFlag whether the module tells the model by a flag that a call failed */
    static dev.langchain4j.model.chat.request.ChatRequest write(
            ChatRequest request, ModelFamily family, boolean errorFlag, ChatRequestParameters defaults) {
        List<ChatMessage> messages = new ArrayList<>();
        if (!request.systemText().isBlank()) {
            messages.add(SystemMessage.from(request.systemText()));
        }
        for (Message message : request.messages()) {
            if (message instanceof Message.User user) {
                messages.add(UserMessage.from(user.text()));
            } else if (message instanceof Message.Assistant assistant) {
                messages.add(assistant(assistant, family));
            } else if (message instanceof Message.ToolAnswers results) {
                results.answers().forEach(answer -> messages.add(result(answer, errorFlag)));
            }
        }
        List<ToolSpecification> tools =
                request.tools().stream().map(Requests::tool).toList();
        ChatRequestParameters parameters =
                Accessors.isA(defaults, "dev.langchain4j.model.openai.OpenAiChatRequestParameters")
                                && OpenAiModule.usesCompletionTokens(defaults)
                        ? OpenAiModule.parameters(tools, request.maxOutputTokens())
                        : ChatRequestParameters.builder()
                                .toolSpecifications(tools)
                                .maxOutputTokens(request.maxOutputTokens())
                                .build();
        return dev.langchain4j.model.chat.request.ChatRequest.builder()
                .messages(messages)
                .parameters(parameters)
                .build();
    }

    private static AiMessage assistant(Message.Assistant turn, ModelFamily family) {
        return Replies.restore(turn, family)
                .text(turn.text().isEmpty() && !turn.toolCalls().isEmpty() ? null : turn.text())
                .toolExecutionRequests(turn.toolCalls().stream()
                        .map(call -> ToolExecutionRequest.builder()
                                .id(call.id())
                                .name(call.name())
                                .arguments(call.arguments())
                                .build())
                        .toList())
                .build();
    }

    private static ChatMessage result(ToolAnswer answer, boolean errorFlag) {
        return ToolExecutionResultMessage.builder()
                .id(answer.callId())
                .toolName(answer.toolName())
                .text(errorFlag && !answer.content().isBlank() ? answer.content() : Turns.answerText(answer))
                .isError(answer.error())
                .build();
    }

    /** Properties go as raw schemas, since LangChain4j's typed ones have no place for keywords such as bounds. */
    private static ToolSpecification tool(ToolSpec tool) {
        // It has a place for $defs, and none for their older name.
        JsonNode schema = tool.inputSchema().has("definitions")
                ? ToolSchemas.withoutReferences(tool.inputSchema())
                : tool.inputSchema();
        JsonObjectSchema.Builder parameters = JsonObjectSchema.builder()
                .addProperties(raw(schema.path("properties")))
                .required(schema.path("required")
                        .valueStream()
                        .map(JsonNode::asText)
                        .toList())
                .definitions(raw(schema.path("$defs")));
        if (schema.path("additionalProperties").isBoolean()) {
            parameters.additionalProperties(schema.path("additionalProperties").asBoolean());
        }
        return ToolSpecification.builder()
                .name(tool.name())
                .description(tool.description())
                .parameters(parameters.build())
                .build();
    }

    private static Map<String, JsonSchemaElement> raw(JsonNode schemas) {
        Map<String, JsonSchemaElement> raw = new LinkedHashMap<>();
        schemas.properties()
                .forEach(schema -> raw.put(
                        schema.getKey(), JsonRawSchema.from(schema.getValue().toString())));
        return raw;
    }
}
