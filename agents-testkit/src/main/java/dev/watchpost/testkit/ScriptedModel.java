package dev.watchpost.testkit;

import dev.watchpost.model.ChatModel;
import dev.watchpost.model.ChatReply;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.ModelException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A stand-in for a model that replies as a test tells it to, and remembers what it was asked. Thread-safe.
 *
 * <p>A script is either a sequence, used up one step a call:
 *
 * <pre>{@code
 * ScriptedModel.of(call("query_data", Map.of("sql", sql)))
 *         .then(turn -> say("Found " + turn.lastJson().get("rows").size()));
 * }</pre>
 *
 * <p>or a function of the conversation, which serves any number of runs, concurrent and resumed ones too:
 *
 * <pre>{@code
 * ScriptedModel.reacting(turn -> turn.index() == 0 ? call("get_schema") : say("Done."));
 * }</pre>
 *
 * <p>A call past the end of the script throws a permanent {@link ModelException} that says so, and so fails its run.
 */
public final class ScriptedModel implements ChatModel {
    private final Queue<Function<ScriptedTurn, ScriptedReply>> steps = new ArrayDeque<>();
    private final List<ChatRequest> requests = new ArrayList<>();
    private @Nullable Function<ScriptedTurn, ScriptedReply> afterwards;
    private volatile String name = "scripted";

    private ScriptedModel() {}

    /** A model that gives these replies, one a call. With none, it is a model that must not be called. */
    public static ScriptedModel of(ScriptedReply... replies) {
        return new ScriptedModel().then(replies);
    }

    /** A model that works out every reply from the conversation. The function may be called by several threads. */
    public static ScriptedModel reacting(Function<ScriptedTurn, ScriptedReply> script) {
        return new ScriptedModel().thenAlways(script);
    }

    /** Adds replies to the end of the sequence. */
    public synchronized ScriptedModel then(ScriptedReply... replies) {
        for (ScriptedReply reply : replies) {
            steps.add(turn -> reply);
        }
        return this;
    }

    /** Adds a step that works out its reply from the conversation. */
    public synchronized ScriptedModel then(Function<ScriptedTurn, ScriptedReply> step) {
        steps.add(step);
        return this;
    }

    /** Sets what answers every call once the sequence is used up. */
    public synchronized ScriptedModel thenAlways(Function<ScriptedTurn, ScriptedReply> script) {
        afterwards = script;
        return this;
    }

    /** Sets the name by which its price is looked up; {@code scripted} by default. */
    public ScriptedModel named(String name) {
        this.name = name;
        return this;
    }

    /** Every request so far, oldest first, those that failed included. */
    public synchronized List<ChatRequest> requests() {
        return List.copyOf(requests);
    }

    /** The latest request, with ways to read its tool answers. Fails the test if there was none. */
    public synchronized ScriptedTurn lastTurn() {
        if (requests.isEmpty()) {
            throw new AssertionError("the scripted model was never called");
        }
        return new ScriptedTurn(requests.get(requests.size() - 1));
    }

    /** How many times it has been called. */
    public synchronized int calls() {
        return requests.size();
    }

    /** How many steps of the sequence are left. */
    public synchronized int remaining() {
        return steps.size();
    }

    @Override
    public ChatReply chat(ChatRequest request) {
        ScriptedTurn turn = new ScriptedTurn(request);
        // The step runs outside the lock, so that it may block while other calls go ahead.
        return nextStep(request).apply(turn).answer(turn);
    }

    private synchronized Function<ScriptedTurn, ScriptedReply> nextStep(ChatRequest request) {
        requests.add(request);
        Function<ScriptedTurn, ScriptedReply> step = steps.isEmpty() ? afterwards : steps.remove();
        if (step == null) {
            throw new ModelException(
                    ModelException.Kind.PERMANENT, "the scripted model has no reply for call " + requests.size());
        }
        return step;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String provider() {
        return "scripted";
    }
}
