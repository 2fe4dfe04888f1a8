package dev.watchpost.micrometer;

import dev.watchpost.alert.Alert;
import dev.watchpost.model.Usage;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunListener;
import dev.watchpost.run.Step;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/**
 * Counts this node's runs, messages, tokens and spend. Give it to the runtime's builder as a listener; {@link
 * HealthGauges} shows what waits. No meter is tagged with a tenant, a subject or an alert's tag. Thread-safe.
 */
public final class MicrometerListener implements RunListener {
    /** Tenants can make agents of their own, so their number has no bound. */
    static final int MAX_AGENTS = 100;

    private final MeterRegistry registry;
    private final Set<String> agents = new HashSet<>();

    private MicrometerListener(MeterRegistry registry) {
        this.registry = registry;
    }

    /** A listener that reports to the host's registry. */
    public static MicrometerListener of(MeterRegistry registry) {
        return new MicrometerListener(registry);
    }

    @Override
    public void stepFinished(Run run, Step step) {
        if (step.kind() == Step.Kind.MODEL) {
            Tags tags = tagOf(run.agent());
            Usage usage = step.usage();
            String about = "Tokens of model calls";
            count(
                    "watchpost.tokens",
                    about,
                    tags.and("type", "input"),
                    usage.input() + usage.cacheWrite() + usage.cacheRead());
            count("watchpost.tokens", about, tags.and("type", "output"), usage.output());
        }
    }

    @Override
    public void runFinished(Run run) {
        Tags tags = tagOf(run.agent());
        Tags ending = tags.and("status", nameOf(run.status()))
                .and("reason", run.reason().map(MicrometerListener::nameOf).orElse("none"));
        count("watchpost.runs", "Runs that ended", ending, 1);
        run.startedAt()
                .ifPresent(started -> run.finishedAt()
                        .ifPresent(finished -> Timer.builder("watchpost.run.duration")
                                .description("From started to ended")
                                .tags(tags)
                                .register(registry)
                                .record(Duration.between(started, finished))));
        // A workflow's cost includes that of its steps.
        if (run.parent().isEmpty()) {
            count("watchpost.spend", "What ended runs cost, in the prices' currency", tags, run.cost());
        }
    }

    @Override
    public void alertSettled(Alert alert) {
        Tags tags = tagOf(alert.agent())
                .and("kind", nameOf(alert.notification().kind()))
                .and("state", nameOf(alert.state()));
        count("watchpost.alerts", "Messages whose delivery settled", tags, 1);
    }

    private void count(String name, String description, Tags tags, Number amount) {
        Counter.builder(name)
                .description(description)
                .tags(tags)
                .register(registry)
                .increment(amount.doubleValue());
    }

    private synchronized Tags tagOf(String agent) {
        if (agents.size() < MAX_AGENTS) {
            agents.add(agent);
        }
        return Tags.of("agent", agents.contains(agent) ? agent : "(other)");
    }

    private static String nameOf(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
