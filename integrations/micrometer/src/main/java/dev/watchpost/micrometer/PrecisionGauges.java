package dev.watchpost.micrometer;

import dev.watchpost.AgentRuntime;
import dev.watchpost.error.StoreUnavailableException;
import dev.watchpost.feedback.Precision;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;

/**
 * Each agent's precision. A registry reads only the gauges that it has, so one that is always there, the count of rated
 * agents, adds the others as agents get their first rating. They show from the next scrape.
 */
final class PrecisionGauges {
    private static final Duration FRESH_FOR = Duration.ofSeconds(10);

    private final AgentRuntime runtime;
    private final MeterRegistry registry;
    private final Set<String> registered = new HashSet<>();
    private Map<String, Precision> latest = Map.of();
    private Instant readAt = Instant.EPOCH;

    private PrecisionGauges(AgentRuntime runtime, MeterRegistry registry) {
        this.runtime = runtime;
        this.registry = registry;
    }

    static void bind(AgentRuntime runtime, MeterRegistry registry) {
        Gauge.builder("watchpost.agents.rated", new PrecisionGauges(runtime, registry)::registerNewAgents)
                .description("Agents with feedback in the last 30 days")
                .register(registry);
    }

    private synchronized int registerNewAgents() {
        Set<String> agents = read().keySet();
        for (String agent : agents) {
            if (registered.size() < MicrometerListener.MAX_AGENTS && registered.add(agent)) {
                register(agent);
            }
        }
        return agents.size();
    }

    private void register(String agent) {
        Gauge.builder(
                        "watchpost.precision",
                        () -> of(agent)
                                .flatMap(Precision::estimate)
                                .map(Precision.Estimate::value)
                                .orElse(Double.NaN))
                .description("Share of the last 30 days' rated alerts that were useful")
                .tag("agent", agent)
                .register(registry);
        count(agent, "useful", Precision::useful);
        count(agent, "not_useful", Precision::notUseful);
        count(agent, "missed", Precision::missed);
    }

    private void count(String agent, String rating, ToLongFunction<Precision> figure) {
        Gauge.builder(
                        "watchpost.rated",
                        () -> of(agent)
                                .map(precision -> (double) figure.applyAsLong(precision))
                                .orElse(Double.NaN))
                .description("Rated alerts and misses of the last 30 days")
                .tags("agent", agent, "rating", rating)
                .register(registry);
    }

    private Optional<Precision> of(String agent) {
        return Optional.ofNullable(read().get(agent));
    }

    private synchronized Map<String, Precision> read() {
        try {
            if (Duration.between(readAt, runtime.now()).abs().compareTo(FRESH_FOR) >= 0) {
                latest = runtime.recentPrecision();
                readAt = runtime.now();
            }
            return latest;
        } catch (IllegalStateException | StoreUnavailableException notRunning) {
            return Map.of();
        }
    }
}
