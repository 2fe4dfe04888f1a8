package dev.watchpost.conversation.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.conversation.Contact;
import dev.watchpost.conversation.Turn;
import dev.watchpost.internal.Json;
import dev.watchpost.model.Message;
import dev.watchpost.model.ToolAnswer;
import dev.watchpost.model.ToolCall;
import dev.watchpost.run.RunSource;
import dev.watchpost.run.internal.queue.RunRow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The stored form of a turn and of its tool calls. The field names are part of the storage format. */
final class TurnCodec {
    private static final String TURN = "turn";

    private TurnCodec() {}

    static boolean isTurn(RunRow run) {
        return run.source == RunSource.CHAT && run.input.has(TURN);
    }

    static JsonNode input(Turn turn) {
        ObjectNode json = Json.object()
                .put("channel", turn.contact().channel())
                .put("contact", turn.contact().id())
                .put("text", turn.text());
        turn.staff().ifPresent(staff -> json.put("staff", staff));
        turn.slots().ifPresent(slots -> json.set("slots", Json.tree(slots)));
        return Json.object().set(TURN, json);
    }

    static Turn turn(RunRow run) {
        JsonNode json = run.input.path(TURN);
        Contact contact =
                new Contact(json.path("channel").asText(), json.path("contact").asText());
        Turn turn = Turn.of(run.agent, contact, json.path("text").asText());
        if (json.has("staff")) {
            turn = turn.withStaff(json.path("staff").asBoolean());
        }
        Map<String, String> slots = new HashMap<>();
        json.path("slots")
                .properties()
                .forEach(slot -> slots.put(slot.getKey(), slot.getValue().asText()));
        return json.has("slots") ? turn.withSlots(slots) : turn;
    }

    /** Providers refuse an empty message, and a photo or a sticker still deserves an answer. */
    static Message.User message(JsonNode input) {
        String text = input.path(TURN).path("text").asText();
        return new Message.User(text.isBlank() ? "(a message with no text)" : text);
    }

    /** Keeps each reply that called tools, with its answers. */
    static JsonNode writeExchanges(List<Message> messages) {
        ArrayNode exchanges = Json.array();
        for (int i = 1; i < messages.size(); i++) {
            if (messages.get(i - 1) instanceof Message.Assistant said
                    && messages.get(i) instanceof Message.ToolAnswers answered) {
                ObjectNode exchange = exchanges.addObject().put("text", said.text());
                exchange.set("provider_data", said.providerData());
                ArrayNode calls = exchange.putArray("calls");
                for (ToolCall call : said.toolCalls()) {
                    ToolAnswer answer = answered.answers().get(calls.size());
                    calls.addObject()
                            .put("id", call.id())
                            .put("name", call.name())
                            .put("arguments", call.arguments())
                            .put("result", answer.content())
                            .put("error", answer.error());
                }
            }
        }
        return exchanges;
    }

    static List<Message> readExchanges(JsonNode exchanges) {
        List<Message> messages = new ArrayList<>();
        for (JsonNode exchange : exchanges) {
            List<ToolCall> calls = new ArrayList<>();
            List<ToolAnswer> answers = new ArrayList<>();
            for (JsonNode json : exchange.path("calls")) {
                ToolCall call = new ToolCall(
                        json.path("id").asText(),
                        json.path("name").asText(),
                        json.path("arguments").asText());
                calls.add(call);
                answers.add(new ToolAnswer(
                        call.id(),
                        call.name(),
                        json.path("result").asText(),
                        json.path("error").asBoolean()));
            }
            JsonNode providerData = exchange.hasNonNull("provider_data") ? exchange.get("provider_data") : null;
            messages.add(new Message.Assistant(exchange.path("text").asText(), calls, providerData));
            messages.add(new Message.ToolAnswers(answers));
        }
        return messages;
    }
}
