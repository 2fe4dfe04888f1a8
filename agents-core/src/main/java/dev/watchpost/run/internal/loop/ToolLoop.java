package dev.watchpost.run.internal.loop;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.agent.Limits;
import dev.watchpost.internal.Text;
import dev.watchpost.model.ChatReply;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.Message;
import dev.watchpost.model.ModelException;
import dev.watchpost.model.PromptSection;
import dev.watchpost.model.StopReason;
import dev.watchpost.model.ToolAnswer;
import dev.watchpost.model.ToolCall;
import dev.watchpost.model.internal.ModelJson;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.internal.session.RunStopped;
import dev.watchpost.tool.ToolResult;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Lets a model call tools until it answers or meets a limit. One instance serves one run. */
public final class ToolLoop {
    /** All of a run's results together may be this many times the size of one. Each is paid for on every later call. */
    private static final int RESULTS_PER_RUN = 20;

    private record Call(String name, JsonNode arguments) {}

    private final ModelCaller model;
    private final ToolCaller tools;
    private final Limits limits;
    private final List<Call> made = new ArrayList<>();
    private @Nullable Supplier<Optional<String>> reminder;
    private int toolCalls;
    private long resultChars;

    public ToolLoop(ModelCaller model, ToolCaller tools, Limits limits) {
        this.model = model;
        this.tools = tools;
        this.limits = limits;
    }

    /** Has the loop ask, when the model first answers, whether there is something to remind it of before it may finish. */
    public ToolLoop reminding(Supplier<Optional<String>> reminder) {
        this.reminder = reminder;
        return this;
    }

    /**
     * The model's final answer.
     *
     * @param opening the conversation so far, ending with what the model is to answer
     * @throws RunStopped if there will be none
     */
    public String run(List<PromptSection> system, List<Message> opening) {
        return run(system, opening, message -> {});
    }

    /** The same, telling of each reply and each set of tool answers as it is added to the conversation. */
    public String run(List<PromptSection> system, List<Message> opening, Consumer<Message> added) {
        ChatRequest.Builder request =
                ChatRequest.builder().system(system).tools(tools.specs()).maxOutputTokens(limits.outputTokens());
        List<Message> messages = new ArrayList<>(opening);
        for (int turn = 1; turn <= limits.modelCalls(); turn++) {
            ChatReply reply = ask(turn, request, messages, opening.size());
            Message.Assistant said = reply.message();
            if (reply.stopReason() == StopReason.REFUSAL) {
                throw new RunStopped(RunReason.MODEL_REFUSED, "the model declined to answer");
            }
            messages.add(said);
            added.accept(said);
            if (!said.toolCalls().isEmpty()) {
                messages.add(answer(turn, said.toolCalls(), reply.stopReason() == StopReason.LENGTH));
                added.accept(messages.get(messages.size() - 1));
            } else if (reply.stopReason() == StopReason.LENGTH) {
                throw new RunStopped(
                        RunReason.OUTPUT_LIMIT,
                        "the answer was cut off at " + limits.outputTokens()
                                + " tokens, which include the model's thinking; raise limits.output_tokens");
            } else if (reply.stopReason() != StopReason.PAUSE && !remind(turn, messages)) {
                return said.text();
            }
        }
        throw new RunStopped(
                RunReason.MODEL_CALL_LIMIT, "the model had not finished after " + limits.modelCalls() + " calls");
    }

    private boolean remind(int turn, List<Message> messages) {
        Optional<String> text = reminder == null || turn == limits.modelCalls() ? Optional.empty() : reminder.get();
        reminder = null;
        text.map(Message.User::new).ifPresent(messages::add);
        return text.isPresent();
    }

    private ChatReply ask(int turn, ChatRequest.Builder request, List<Message> messages, int opening) {
        while (true) {
            try {
                return model.ask("model:" + turn, request.messages(messages).build());
            } catch (ModelException e) {
                if (e.kind() != ModelException.Kind.CONTEXT_TOO_LONG) {
                    throw stop(e.retryable() ? RunReason.MODEL_UNAVAILABLE : RunReason.MODEL_FAILED, e);
                }
                if (!dropOlderHalf(messages.subList(opening, messages.size()))) {
                    throw stop(RunReason.CONTEXT_TOO_LONG, e);
                }
            }
        }
    }

    /** Cuts only before a reply, so that calls and their results stay or go together. Says whether it could. */
    private static boolean dropOlderHalf(List<Message> exchanges) {
        int[] replies = IntStream.range(0, exchanges.size())
                .filter(i -> exchanges.get(i) instanceof Message.Assistant)
                .toArray();
        if (replies.length < 2) {
            return false;
        }
        exchanges.subList(0, replies[replies.length / 2]).clear();
        return true;
    }

    private Message answer(int turn, List<ToolCall> calls, boolean cutOff) {
        List<ToolAnswer> answers = new ArrayList<>(calls.size());
        Set<Call> broken = new HashSet<>();
        for (ToolCall call : calls) {
            String key = "tool:" + turn + ":" + answers.size();
            JsonNode arguments = ModelJson.parse(call.arguments());
            if (++toolCalls > limits.toolCalls()) {
                throw new RunStopped(
                        RunReason.TOOL_CALL_LIMIT,
                        "the model asked for more than " + limits.toolCalls() + " tool calls");
            }
            ToolResult result = cutOff
                    ? tools.refuse(
                            key,
                            call.name(),
                            arguments,
                            "Your reply was cut off by the token limit, so this call was not run. Make fewer or shorter calls.")
                    : call(key, new Call(call.name(), arguments), broken);
            answers.add(new ToolAnswer(call.id(), call.name(), result.content(), result.error()));
        }
        return new Message.ToolAnswers(answers);
    }

    /** @param broken this reply's calls whose arguments are no object; different calls may break off alike, so count once */
    private ToolResult call(String key, Call call, Set<Call> broken) {
        if (call.arguments().isObject() || broken.add(call)) {
            made.add(call);
        }
        if (made.size() > limits.identicalCalls() && Collections.frequency(made, call) > limits.identicalCalls()) {
            throw new RunStopped(
                    RunReason.REPEATED_CALL,
                    "the model repeated " + Text.cut(call.name() + "(" + call.arguments(), 200) + ") more than "
                            + limits.identicalCalls() + " times");
        }
        ToolResult result = tools.call(key, call.name(), call.arguments());
        resultChars += result.content().length();
        long allowed = (long) RESULTS_PER_RUN * limits.resultSize();
        if (resultChars > allowed) {
            throw new RunStopped(
                    RunReason.RESULT_SIZE_LIMIT, "the tool results came to more than " + allowed + " characters");
        }
        return result;
    }

    private static RunStopped stop(RunReason reason, ModelException cause) {
        return new RunStopped(reason, String.valueOf(cause.getMessage()), cause);
    }
}
