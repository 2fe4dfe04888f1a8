package dev.watchpost.micrometer;

import dev.watchpost.AgentRuntime;
import dev.watchpost.Health;
import dev.watchpost.error.StoreUnavailableException;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Shows a runtime's {@link Health} and precision as gauges. They count over all nodes, so take their maximum and not their sum. While
 * the store is down or the runtime is not running, {@code watchpost.store.up} is 0 and the rest are NaN. Thread-safe.
 */
public final class HealthGauges implements MeterBinder {
    /** So that a scrape asks the store once, however many gauges it reads. */
    private static final Duration FRESH_FOR = Duration.ofSeconds(1);

    private record Reading(Health health, Instant at) {}

    private final AgentRuntime runtime;
    private @Nullable Reading latest;

    private HealthGauges(AgentRuntime runtime) {
        this.runtime = runtime;
    }

    /** Gauges of a runtime, which need not have started yet. */
    public static HealthGauges of(AgentRuntime runtime) {
        return new HealthGauges(runtime);
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        PrecisionGauges.bind(runtime, registry);
        Gauge.builder("watchpost.store.up", () -> read().isPresent() ? 1 : 0)
                .description("Whether the store answers")
                .register(registry);
        gauge("watchpost.work.owed", "Work that will be tried again by itself", Health::owedWork)
                .register(registry);
        gauge("watchpost.work.parked", "Work that waits for a person", Health::parkedWork)
                .register(registry);
        gauge("watchpost.messages.undelivered", "Messages that could not be delivered", Health::undeliveredMessages)
                .register(registry);
        gauge(
                        "watchpost.breakers.open",
                        "Dependencies that work waits for",
                        health -> health.openBreakers().size())
                .register(registry);
        gauge("watchpost.runs.queued", "Runs that wait for their time, an earlier run or a worker", Health::queuedRuns)
                .register(registry);
        gauge("watchpost.runs.running", "Runs that have a worker", Health::runningRuns)
                .register(registry);
        gauge("watchpost.messages.waiting", "Messages that are yet to be sent", Health::waitingMessages)
                .register(registry);
        Gauge.builder(
                        "watchpost.queue.age",
                        () -> read().map(HealthGauges::secondsOverdue).orElse(Double.NaN))
                .description("How long the longest-waiting work has been due")
                .baseUnit("seconds")
                .register(registry);
    }

    private Gauge.Builder<?> gauge(String name, String description, ToLongFunction<Health> figure) {
        return Gauge.builder(
                        name,
                        () -> read().map(reading -> (double) figure.applyAsLong(reading.health()))
                                .orElse(Double.NaN))
                .description(description);
    }

    private static double secondsOverdue(Reading reading) {
        Instant due = reading.health().oldestWaiting().orElse(reading.at());
        return Math.max(0, Duration.between(due, reading.at()).toMillis()) / 1000.0;
    }

    private synchronized Optional<Reading> read() {
        try {
            if (latest == null
                    || Duration.between(latest.at(), runtime.now()).abs().compareTo(FRESH_FOR) >= 0) {
                latest = new Reading(runtime.health(), runtime.now());
            }
            return Optional.of(latest).filter(reading -> reading.health().storeUp());
        } catch (IllegalStateException | StoreUnavailableException notRunning) {
            return Optional.empty();
        }
    }
}
