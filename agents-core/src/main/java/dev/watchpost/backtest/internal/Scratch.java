package dev.watchpost.backtest.internal;

import dev.watchpost.agent.Agent;
import dev.watchpost.alert.SubjectLookup;
import dev.watchpost.model.ChatModel;
import dev.watchpost.run.RunListener;
import dev.watchpost.run.RunRequest;
import dev.watchpost.store.Store;
import dev.watchpost.time.SimulatedClock;
import dev.watchpost.tool.Tool;
import dev.watchpost.trigger.Event;
import dev.watchpost.watch.WatchSource;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A started runtime on a store of its own, whose agents are all in shadow and which reaches nothing that is live. */
public interface Scratch extends AutoCloseable {
    /**
     * What sets a scratch runtime apart from the live one.
     *
     * @param models wraps each of the host's models
     * @param tools wraps each of the host's tools but those that the data brings
     * @param data null for the host's own
     * @param subjects null to accept any subject
     */
    record Setup(
            Store store,
            SimulatedClock clock,
            List<Agent> agents,
            UnaryOperator<ChatModel> models,
            UnaryOperator<Tool> tools,
            @Nullable WatchSource data,
            @Nullable SubjectLookup subjects,
            RunListener listener) {}

    void publish(Event event);

    /** Queues a run, which starts when the clock is next advanced. */
    void queue(RunRequest request);

    void remember(String agent, Map<String, String> contentByPath);

    /** Advances the clock until no run is queued and no message is on its way. */
    void drain();

    @Override
    void close();
}
