package dev.watchpost.testkit;

import dev.watchpost.model.ChatModel;
import dev.watchpost.model.ChatReply;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.Message;
import dev.watchpost.model.ModelException;
import dev.watchpost.model.StopReason;
import dev.watchpost.model.ToolCall;
import dev.watchpost.model.internal.GarbledReply;
import dev.watchpost.testkit.Faults.Kind;
import dev.watchpost.testkit.Faults.Port;
import java.util.List;
import java.util.stream.Collectors;

/** Fails as the clients of real models report it. */
record FaultyModel(FaultPlan plan, ChatModel model) implements ChatModel {
    @Override
    public ChatReply chat(ChatRequest request) {
        Kind kind = plan.strike(Port.MODEL, "chat").orElse(null);
        if (kind == null) {
            return model.chat(request);
        }
        String what = FaultPlan.describe(kind);
        return switch (kind) {
            case OUTAGE -> throw new ModelException(ModelException.Kind.PASSING, what);
            case HANG -> throw new ModelException(ModelException.Kind.IN_DOUBT, what);
            case LOST_ANSWER -> {
                model.chat(request);
                throw new ModelException(ModelException.Kind.IN_DOUBT, what);
            }
            case GARBAGE -> spoil(model.chat(request));
            case REFUSAL -> {
                if (plan.choose(2) == 0) {
                    throw new ModelException(ModelException.Kind.PERMANENT, what);
                }
                yield changed(model.chat(request), "", List.of(), StopReason.REFUSAL);
            }
        };
    }

    private ChatReply spoil(ChatReply reply) {
        String text = reply.message().text();
        List<ToolCall> calls = reply.message().toolCalls();
        return switch (plan.choose(calls.isEmpty() ? 3 : 5)) {
            case 0 -> changed(reply, "", List.of(), StopReason.END);
            case 1 -> changed(reply, firstHalf(text), cut(calls), StopReason.LENGTH);
            case 2 ->
                throw new ModelException(
                        ModelException.Kind.IN_DOUBT, FaultPlan.describe(Kind.GARBAGE), null, new GarbledReply());
            case 3 -> changed(reply, text, cut(calls), StopReason.TOOL_CALLS);
            default -> changed(reply, asText(calls), List.of(), StopReason.END);
        };
    }

    private static List<ToolCall> cut(List<ToolCall> calls) {
        return calls.stream()
                .map(call -> new ToolCall(call.id(), call.name(), firstHalf(call.arguments())))
                .toList();
    }

    private static String asText(List<ToolCall> calls) {
        return calls.stream()
                .map(call -> "{\"name\": \"%s\", \"arguments\": %s}".formatted(call.name(), call.arguments()))
                .collect(Collectors.joining("\n"));
    }

    private static String firstHalf(String text) {
        return text.substring(0, text.length() / 2);
    }

    private static ChatReply changed(ChatReply reply, String text, List<ToolCall> calls, StopReason stop) {
        return ChatReply.of(new Message.Assistant(text, calls, null), stop, reply.usage());
    }

    @Override
    public String name() {
        return model.name();
    }

    @Override
    public String provider() {
        return model.provider();
    }
}
