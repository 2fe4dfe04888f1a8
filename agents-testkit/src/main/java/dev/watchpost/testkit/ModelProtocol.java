package dev.watchpost.testkit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.Headers;
import dev.watchpost.model.ChatReply;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.Message;
import dev.watchpost.model.ToolAnswer;
import dev.watchpost.model.ToolCall;
import java.util.List;
import java.util.stream.Collectors;

/** The server's side of a provider's wire format. */
interface ModelProtocol {
    /** The key that the client offered, or the empty string. */
    String key(Headers headers);

    /** Reads a request, or throws {@link ConversationRules.Violation}. */
    ChatRequest read(Headers headers, JsonNode body);

    ObjectNode write(ChatReply reply, String model);

    VendorRules vendorRules();

    ObjectNode error(String type, String message);

    JsonNode contextTooLong();

    JsonNode spendCap();

    /** The text of content that is either a string or a list of blocks. */
    static String text(JsonNode content) {
        return content.isArray()
                ? content.valueStream()
                        .map(block -> block.path("text").asText(""))
                        .collect(Collectors.joining())
                : content.asText("");
    }

    /** An answer, with the name of the tool that the conversation's latest reply called by this id. */
    static ToolAnswer answer(List<Message> earlier, String id, String content, boolean error) {
        String tool = "";
        for (Message message : earlier) {
            if (message instanceof Message.Assistant reply) {
                for (ToolCall call : reply.toolCalls()) {
                    tool = call.id().equals(id) ? call.name() : tool;
                }
            }
        }
        return new ToolAnswer(id, tool, content, error);
    }
}
