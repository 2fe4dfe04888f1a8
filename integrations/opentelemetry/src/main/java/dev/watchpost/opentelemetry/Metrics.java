package dev.watchpost.opentelemetry;

import dev.watchpost.alert.Alert;
import dev.watchpost.internal.Text;
import dev.watchpost.model.Usage;
import dev.watchpost.run.Run;
import dev.watchpost.run.Step;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.common.AttributesBuilder;
import io.opentelemetry.api.metrics.DoubleHistogram;
import io.opentelemetry.api.metrics.LongCounter;
import io.opentelemetry.api.metrics.LongHistogram;
import io.opentelemetry.api.metrics.Meter;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** The instruments. None is labelled with a tenant, a subject or a tag, whose numbers have no bound. */
final class Metrics {
    private static final List<Double> SECONDS =
            List.of(0.01, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 10.0, 30.0, 60.0, 120.0, 300.0, 900.0);
    private static final List<Long> TOKENS =
            List.of(16L, 64L, 256L, 1_024L, 4_096L, 16_384L, 65_536L, 262_144L, 1_048_576L);

    private final LongCounter runs;
    private final LongCounter alerts;
    private final DoubleHistogram queueDelay;
    private final DoubleHistogram runDuration;
    private final DoubleHistogram callDuration;
    private final LongHistogram tokens;

    Metrics(Meter meter) {
        runs = meter.counterBuilder("watchpost.runs")
                .setDescription("Runs that ended")
                .setUnit("{run}")
                .build();
        alerts = meter.counterBuilder("watchpost.alerts")
                .setDescription("Messages whose delivery settled")
                .setUnit("{message}")
                .build();
        queueDelay = seconds(meter, "watchpost.run.queue_delay", "From queued to started, debounce included");
        runDuration = seconds(meter, "watchpost.run.duration", "From started to ended");
        callDuration = seconds(meter, "gen_ai.client.operation.duration", "One attempt at a model call");
        tokens = meter.histogramBuilder("gen_ai.client.token.usage")
                .setDescription("Tokens of one model call")
                .setUnit("{token}")
                .ofLongs()
                .setExplicitBucketBoundariesAdvice(TOKENS)
                .build();
    }

    void run(Run run) {
        runs.add(
                1,
                of(run.agent())
                        .put("watchpost.run.status", Text.name(run.status()))
                        .put(
                                "watchpost.run.reason",
                                run.reason().map(Text::name).orElse(""))
                        .build());
        run.startedAt().ifPresent(started -> {
            Attributes agent = of(run.agent()).build();
            queueDelay.record(between(run.createdAt(), started), agent);
            run.finishedAt().ifPresent(finished -> runDuration.record(between(started, finished), agent));
        });
    }

    void step(Run run, Step step) {
        if (step.kind() != Step.Kind.MODEL) {
            return;
        }
        AttributesBuilder call = of(run.agent())
                .put("gen_ai.operation.name", "chat")
                .put("gen_ai.provider.name", step.input().path("provider").asText())
                .put("gen_ai.request.model", step.name());
        if (step.error()) {
            call.put("error.type", step.output().path("kind").asText());
        }
        callDuration.record(between(step.startedAt(), step.finishedAt()), call.build());
        if (!step.error()) {
            tokens.record(
                    inputTokens(step.usage()),
                    call.put("gen_ai.token.type", "input").build());
            tokens.record(
                    step.usage().output(),
                    call.put("gen_ai.token.type", "output").build());
        }
    }

    void alert(Alert alert) {
        alerts.add(
                1,
                of(alert.agent())
                        .put(
                                "watchpost.alert.kind",
                                Text.name(alert.notification().kind()))
                        .put("watchpost.alert.state", Text.name(alert.state()))
                        .build());
    }

    /** The conventions count cached tokens as input. */
    static long inputTokens(Usage usage) {
        return usage.input() + usage.cacheRead() + usage.cacheWrite();
    }

    static AttributesBuilder of(String agent) {
        return Attributes.builder().put("gen_ai.agent.name", agent);
    }

    /** Two nodes' clocks may differ, and a histogram takes nothing negative. */
    private static double between(Instant start, Instant end) {
        return Math.max(0, Duration.between(start, end).toMillis()) / 1000.0;
    }

    private static DoubleHistogram seconds(Meter meter, String name, String description) {
        return meter.histogramBuilder(name)
                .setDescription(description)
                .setUnit("s")
                .setExplicitBucketBoundariesAdvice(SECONDS)
                .build();
    }
}
