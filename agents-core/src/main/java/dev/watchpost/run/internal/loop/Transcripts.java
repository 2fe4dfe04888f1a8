package dev.watchpost.run.internal.loop;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Text;
import dev.watchpost.model.ChatReply;
import dev.watchpost.model.Message;
import dev.watchpost.model.PromptSection;
import dev.watchpost.model.StopReason;
import dev.watchpost.model.ToolCall;
import dev.watchpost.run.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The stored form of prompts and replies. The field names are part of the storage format. */
public final class Transcripts {
    private Transcripts() {}

    static JsonNode write(ChatReply reply) {
        ObjectNode json = Json.object().put("text", reply.message().text()).put("stop", Text.name(reply.stopReason()));
        ArrayNode calls = json.putArray("tool_calls");
        for (ToolCall call : reply.message().toolCalls()) {
            calls.addObject().put("id", call.id()).put("name", call.name()).put("arguments", call.arguments());
        }
        if (reply.message().providerData() != null) {
            json.set("provider_data", reply.message().providerData());
        }
        return json;
    }

    public static ChatReply reply(Step step) {
        JsonNode json = step.output();
        List<ToolCall> calls = new ArrayList<>();
        for (JsonNode call : json.path("tool_calls")) {
            calls.add(new ToolCall(
                    call.path("id").asText(),
                    call.path("name").asText(),
                    call.path("arguments").asText()));
        }
        return ChatReply.of(
                new Message.Assistant(json.path("text").asText(), calls, json.get("provider_data")),
                StopReason.valueOf(json.path("stop").asText().toUpperCase(Locale.ROOT)),
                step.usage());
    }

    public static ObjectNode write(Prompt prompt) {
        ObjectNode json = Json.object();
        ArrayNode system = json.putArray("system");
        for (PromptSection section : prompt.system()) {
            system.addObject()
                    .put("name", section.name())
                    .put("text", section.text())
                    .put("stable", section.stable());
        }
        return json.put("message", prompt.message());
    }

    public static Prompt prompt(Step step) {
        List<PromptSection> system = new ArrayList<>();
        for (JsonNode section : step.output().path("system")) {
            system.add(new PromptSection(
                    section.path("name").asText(),
                    section.path("text").asText(),
                    section.path("stable").asBoolean()));
        }
        return new Prompt(system, step.output().path("message").asText());
    }
}
