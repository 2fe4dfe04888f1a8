package dev.watchpost.conversation.internal;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.conversation.Moderation;
import dev.watchpost.conversation.Moderation.Action;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.JsonLimits;
import dev.watchpost.internal.Spelling;
import dev.watchpost.internal.Text;
import java.util.regex.Pattern;

/** Turns what the comment lane's model wrote into a verdict. */
public final class ModerationReader {
    private static final int MAX_REASON = 500;
    private static final Pattern CODE_FENCE = Pattern.compile("^```(?:json)?|```$");

    private ModerationReader() {}

    /**
     * Reads the model's reply: one JSON object, bare or in a code fence. Any other reply or action is escalated. An
     * object is not picked out of surrounding prose, where it may be a quotation of the comment itself.
     */
    public static Moderation parse(String reply) {
        if (reply.length() > JsonLimits.MAX_CHARS) {
            return new Moderation(Action.ESCALATE, "the model's reply was too long to read");
        }
        JsonNode json;
        try {
            json = Json.MAPPER
                    .reader()
                    .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .readTree(CODE_FENCE.matcher(reply.strip()).replaceAll(""));
        } catch (JsonProcessingException e) {
            return new Moderation(Action.ESCALATE, "the model's reply was not the JSON asked for");
        }
        String action = json.path("action").asText().strip();
        for (Action each : Action.values()) {
            if (each.name().equalsIgnoreCase(action)) {
                return new Moderation(
                        each, Text.clean(Text.cut(json.path("reason").asText(""), MAX_REASON)));
            }
        }
        return new Moderation(
                Action.ESCALATE, "the model chose " + Spelling.quote(Text.clean(action)) + ", which is not an action");
    }
}
