package dev.watchpost.agent;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Durations;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Text;
import dev.watchpost.internal.document.Fields;
import dev.watchpost.internal.document.Value;
import java.time.Duration;
import java.util.EnumMap;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** How much one agent's runs may do. Immutable. A wither throws {@link InvalidInputException} for a limit below one. */
public final class Limits {
    private static final int NONE = 0;

    private enum Count {
        MODEL_CALLS(20),
        TOOL_CALLS(200),
        IDENTICAL_CALLS(3),
        RESULT_SIZE(20_000),
        ALERTS(50),
        OUTPUT_TOKENS(4096),
        CONCURRENT_RUNS(4),
        ALERTS_PER_HOUR(NONE);

        private final int byDefault;

        Count(int byDefault) {
            this.byDefault = byDefault;
        }
    }

    private static final Limits DEFAULTS = new Limits(new EnumMap<>(Count.class), Duration.ofMinutes(10));

    private final EnumMap<Count, Integer> counts;
    private final Duration time;

    private Limits(EnumMap<Count, Integer> counts, Duration time) {
        this.counts = counts;
        this.time = time;
    }

    /** The limits of an agent that sets none. */
    public static Limits defaults() {
        return DEFAULTS;
    }

    /** The most replies that a run asks the model for; 20 by default. */
    public int modelCalls() {
        return get(Count.MODEL_CALLS);
    }

    /** The most tool calls in a run; 200 by default. */
    public int toolCalls() {
        return get(Count.TOOL_CALLS);
    }

    /** How often a run may call one tool with the same arguments; 3 by default. */
    public int identicalCalls() {
        return get(Count.IDENTICAL_CALLS);
    }

    /** The most chars of one tool result that the model is shown; 20,000 by default. */
    public int resultSize() {
        return get(Count.RESULT_SIZE);
    }

    /** The most alerts from a run; 50 by default. The rest stay untagged for the next run. */
    public int alerts() {
        return get(Count.ALERTS);
    }

    /**
     * The most alerts and digest messages from the agent in any hour; none by default. Work past it stays owed, and no model
     * is asked about it until there is room.
     */
    public OptionalInt alertsPerHour() {
        int limit = get(Count.ALERTS_PER_HOUR);
        return limit == NONE ? OptionalInt.empty() : OptionalInt.of(limit);
    }

    /** How long a run may work; 10 minutes by default. */
    public Duration time() {
        return time;
    }

    /** The most tokens in one reply of the model; 4,096 by default. */
    public int outputTokens() {
        return get(Count.OUTPUT_TOKENS);
    }

    /** How many of the agent's runs may work at once; 4 by default. */
    public int concurrentRuns() {
        return get(Count.CONCURRENT_RUNS);
    }

    /** These limits with another {@link #modelCalls}. */
    public Limits withModelCalls(int calls) {
        return with(Count.MODEL_CALLS, calls);
    }

    /** These limits with another {@link #toolCalls}. */
    public Limits withToolCalls(int calls) {
        return with(Count.TOOL_CALLS, calls);
    }

    /** These limits with another {@link #identicalCalls}. */
    public Limits withIdenticalCalls(int calls) {
        return with(Count.IDENTICAL_CALLS, calls);
    }

    /** These limits with another {@link #resultSize}. */
    public Limits withResultSize(int chars) {
        return with(Count.RESULT_SIZE, chars);
    }

    /** These limits with another {@link #alerts}. */
    public Limits withAlerts(int alerts) {
        return with(Count.ALERTS, alerts);
    }

    /** These limits with another {@link #alertsPerHour}. */
    public Limits withAlertsPerHour(int alerts) {
        return with(Count.ALERTS_PER_HOUR, alerts);
    }

    /** These limits with another {@link #time}. */
    public Limits withTime(Duration time) {
        return new Limits(counts, Durations.positive("time", time));
    }

    /** These limits with another {@link #outputTokens}. */
    public Limits withOutputTokens(int tokens) {
        return with(Count.OUTPUT_TOKENS, tokens);
    }

    /** These limits with another {@link #concurrentRuns}. */
    public Limits withConcurrentRuns(int runs) {
        return with(Count.CONCURRENT_RUNS, runs);
    }

    private int get(Count count) {
        Integer set = counts.get(count);
        return set == null ? count.byDefault : set;
    }

    private Limits with(Count count, int limit) {
        if (limit < 1) {
            throw new InvalidInputException(Text.name(count), "must be at least 1");
        }
        EnumMap<Count, Integer> changed = new EnumMap<>(counts);
        changed.put(count, limit);
        return new Limits(changed, time);
    }

    static Limits read(Fields fields) {
        Limits limits = DEFAULTS;
        for (Count count : Count.values()) {
            limits = fields.get(Text.name(count))
                    .applyTo(limits, Value::integer, (before, limit) -> before.with(count, limit));
        }
        return fields.get("time").applyTo(limits, Value::duration, Limits::withTime);
    }

    ObjectNode toJson() {
        ObjectNode json = Json.object();
        for (Count count : Count.values()) {
            if (get(count) != NONE) {
                json.put(Text.name(count), get(count));
            }
        }
        return json.put("time", Durations.format(time));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Limits that && toJson().equals(that.toJson());
    }

    @Override
    public int hashCode() {
        return toJson().hashCode();
    }

    @Override
    public String toString() {
        return "Limits" + toJson();
    }
}
