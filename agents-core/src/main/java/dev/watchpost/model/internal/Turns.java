package dev.watchpost.model.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.JsonLimits;
import dev.watchpost.model.ChatReply;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.Message;
import dev.watchpost.model.StopReason;
import dev.watchpost.model.ToolAnswer;
import dev.watchpost.model.ToolCall;
import dev.watchpost.model.Usage;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.LongStream;

/** Rules for turning a conversation into a provider's format and back. */
public final class Turns {
    /** Marks a failed call's answer in formats that have no flag for it. */
    public static final String ERROR_PREFIX = "Error: ";

    private Turns() {}

    /** A call's arguments for sending back. Providers refuse a history in which they are not a JSON object. */
    public static String replayableArguments(ToolCall call) {
        return JsonLimits.parseReply(call.arguments()).isObject() ? call.arguments() : "{}";
    }

    /** A finish reason's text. One that is a list or an object is not to be taken for none. */
    public static String finishReason(JsonNode reason) {
        return reason.isContainerNode() ? reason.toString() : reason.asText("");
    }

    /** The finish reason of a Chat Completions choice, or the one that a gateway reports beside its own. */
    public static String choiceFinishReason(JsonNode choice) {
        String upstream = choice.path("native_finish_reason")
                .asText(choice.at("/provider_specific_fields/native_finish_reason")
                        .asText(""));
        return FinishReasons.behindGateway(finishReason(choice.path("finish_reason")), upstream);
    }

    /** An answer for a format that has no error flag. */
    public static String answerText(ToolAnswer answer) {
        return answer.error() ? ERROR_PREFIX + answer.content() : answer.content();
    }

    /** The calls of a reply to the request, with blank or repeated ids replaced, and blank arguments as {@code {}}. */
    public static List<ToolCall> mended(List<ToolCall> calls, ChatRequest request) {
        Set<String> taken = new HashSet<>();
        for (Message message : request.messages()) {
            if (message instanceof Message.Assistant earlier) {
                earlier.toolCalls().forEach(call -> taken.add(call.id()));
            }
        }
        List<ToolCall> mended = new ArrayList<>();
        for (ToolCall call : calls) {
            String id = call.id();
            for (int serial = taken.size(); id.isBlank() || !taken.add(id); serial++) {
                id = String.format(Locale.ROOT, "call%05d", serial); // Nine letters and digits, as Mistral demands.
            }
            mended.add(new ToolCall(id, call.name(), call.arguments().isBlank() ? "{}" : call.arguments()));
        }
        return mended;
    }

    /**
     * Usage from counts whose prompt figure includes the cached tokens. Some servers count reasoning in the total
     * alone, and charge it as output.
     */
    public static Usage inclusiveUsage(long prompt, long cacheWrite, long cacheRead, long completion, long total) {
        return new Usage(
                Math.max(0, prompt - cacheWrite - cacheRead),
                cacheWrite,
                cacheRead,
                Math.max(completion, total - prompt));
    }

    /** Usage from counts whose prompt figure leaves the cached tokens out. What only the total holds is reasoning. */
    public static Usage exclusiveUsage(long prompt, long cacheWrite, long cacheRead, long completion, long total) {
        return inclusiveUsage(prompt + cacheWrite + cacheRead, cacheWrite, cacheRead, completion, total);
    }

    /**
     * The reply, with a token for every four chars if the server counted none, so that budgets still bind. Counts that
     * cannot be true are as good as none: a negative one would pay a budget back.
     */
    static ChatReply metered(ChatRequest request, Message.Assistant message, StopReason stop, Usage reported) {
        boolean possible = LongStream.of(
                        reported.input(), reported.cacheWrite(), reported.cacheRead(), reported.output())
                .allMatch(count -> count >= 0 && count <= Integer.MAX_VALUE);
        if (possible && (reported.total() > 0 || stop == StopReason.REFUSAL)) {
            return ChatReply.of(message, stop, reported);
        }
        int prompt = request.systemText().length()
                + Json.write(request.tools()).length()
                + Json.write(request.messages()).length();
        int reply = message.text().length() + Json.write(message.toolCalls()).length();
        return ChatReply.of(message, stop, new Usage(prompt / 4L + 1, 0, 0, reply / 4L + 1));
    }
}
