package dev.watchpost.testkit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Text;
import dev.watchpost.model.ChatReply;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.Message;
import dev.watchpost.model.ModelException;
import dev.watchpost.model.StopReason;
import dev.watchpost.model.ToolCall;
import dev.watchpost.model.Usage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One reply of a {@link ScriptedModel}. Immutable; the factories are made for static import. */
public final class ScriptedReply {
    private static final int CHARS_PER_TOKEN = 4;

    private record Call(String tool, String arguments) {}

    private final String text;
    private final List<Call> calls;
    private final StopReason stop;
    private final @Nullable Usage usage;
    private final @Nullable JsonNode providerData;
    private final @Nullable ModelException failure;

    private ScriptedReply(
            String text,
            List<Call> calls,
            StopReason stop,
            @Nullable Usage usage,
            @Nullable JsonNode providerData,
            @Nullable ModelException failure) {
        this.text = text;
        this.calls = calls;
        this.stop = stop;
        this.usage = usage;
        this.providerData = providerData;
        this.failure = failure;
    }

    /** Text, which ends the run unless calls are added. */
    public static ScriptedReply say(String text) {
        return new ScriptedReply(text, List.of(), StopReason.END, null, null, null);
    }

    /** A call with no arguments. */
    public static ScriptedReply call(String tool) {
        return call(tool, "{}");
    }

    /** A call. A string is the arguments exactly as written, valid or not; a map, record or tree is written as JSON. */
    public static ScriptedReply call(String tool, Object arguments) {
        return say("").andCall(tool, arguments);
    }

    /** One call of the tool for each of the arguments; with none, an empty reply that ends the run. */
    public static ScriptedReply callEach(String tool, Iterable<?> arguments) {
        ScriptedReply reply = say("");
        for (Object each : arguments) {
            reply = reply.andCall(tool, each);
        }
        return reply;
    }

    /** A refusal to answer. */
    public static ScriptedReply refuse(String text) {
        return say(text).stoppedBy(StopReason.REFUSAL);
    }

    /** No reply, but a failure of this kind. */
    public static ScriptedReply failWith(ModelException.Kind kind) {
        return failWith(new ModelException(kind, "scripted failure: " + Text.name(kind)));
    }

    /** No reply, but this failure. */
    public static ScriptedReply failWith(ModelException failure) {
        return new ScriptedReply("", List.of(), StopReason.END, null, null, failure);
    }

    /** No reply, but a passing failure that asks for this wait. */
    public static ScriptedReply rateLimited(Duration retryAfter) {
        return failWith(new ModelException(ModelException.Kind.PASSING, "scripted rate limit", retryAfter, null));
    }

    /** This reply with one more call; see {@link #call(String, Object)}. */
    public ScriptedReply andCall(String tool, Object arguments) {
        List<Call> more = new ArrayList<>(calls);
        more.add(new Call(tool, arguments instanceof String written ? written : Json.write(arguments)));
        return new ScriptedReply(
                text, more, stop == StopReason.END ? StopReason.TOOL_CALLS : stop, usage, providerData, failure);
    }

    /** This reply, cut off by the token limit. */
    public ScriptedReply cutOff() {
        return stoppedBy(StopReason.LENGTH);
    }

    /** This reply with another reason for stopping. */
    public ScriptedReply stoppedBy(StopReason stop) {
        return new ScriptedReply(text, calls, stop, usage, providerData, failure);
    }

    /** This reply with exact usage. By default it counts a token for every four chars that went in and came out. */
    public ScriptedReply withUsage(Usage usage) {
        return new ScriptedReply(text, calls, stop, usage, providerData, failure);
    }

    /** This reply with opaque data, which should come back untouched in later requests. */
    public ScriptedReply withProviderData(JsonNode providerData) {
        return new ScriptedReply(text, calls, stop, usage, providerData.deepCopy(), failure);
    }

    /** Call ids come from the position in the conversation, so a repeated request gets the same ones. */
    ChatReply answer(ScriptedTurn turn) {
        if (failure != null) {
            throw failure;
        }
        List<ToolCall> numbered = new ArrayList<>();
        int index = turn.index();
        for (Call call : calls) {
            numbered.add(new ToolCall("call_" + index + "_" + numbered.size(), call.tool(), call.arguments()));
        }
        Message.Assistant message = new Message.Assistant(text, numbered, providerData);
        return ChatReply.of(message, stop, usage != null ? usage : estimate(turn.request(), message));
    }

    private static Usage estimate(ChatRequest request, Message reply) {
        long prompt = request.systemText().length()
                + request.messages().stream().mapToLong(ScriptedReply::chars).sum()
                + request.tools().stream()
                        .mapToLong(tool -> tool.description().length()
                                + tool.inputSchema().toString().length())
                        .sum();
        return new Usage(tokens(prompt), 0, 0, Math.min(tokens(chars(reply)), request.maxOutputTokens()));
    }

    private static long tokens(long chars) {
        return chars / CHARS_PER_TOKEN + 1;
    }

    private static long chars(Message message) {
        if (message instanceof Message.Assistant said) {
            return said.text().length()
                    + said.toolCalls().stream()
                            .mapToLong(call ->
                                    call.name().length() + call.arguments().length())
                            .sum();
        }
        if (message instanceof Message.ToolAnswers results) {
            return results.answers().stream()
                    .mapToLong(answer -> answer.content().length())
                    .sum();
        }
        return ((Message.User) message).text().length();
    }
}
