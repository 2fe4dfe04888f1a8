package dev.watchpost.opentelemetry;

import dev.watchpost.AgentRuntime;
import dev.watchpost.feedback.Precision;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.metrics.Meter;
import io.opentelemetry.api.metrics.ObservableDoubleMeasurement;
import io.opentelemetry.api.metrics.ObservableLongMeasurement;

/** Read from the store at each collection, since a rating can change and any node may have taken it. */
final class PrecisionGauges {
    private final ObservableDoubleMeasurement share;
    private final ObservableLongMeasurement rated;

    private PrecisionGauges(Meter meter) {
        share = meter.gaugeBuilder("watchpost.precision")
                .setDescription("Share of the last 30 days' rated alerts that were useful")
                .setUnit("1")
                .buildObserver();
        rated = meter.gaugeBuilder("watchpost.rated")
                .setDescription("Rated alerts and misses of the last 30 days")
                .setUnit("{alert}")
                .ofLongs()
                .buildObserver();
    }

    static AutoCloseable register(Meter meter, AgentRuntime runtime) {
        PrecisionGauges gauges = new PrecisionGauges(meter);
        return meter.batchCallback(() -> runtime.recentPrecision().forEach(gauges::record), gauges.share, gauges.rated);
    }

    private void record(String slug, Precision precision) {
        precision
                .estimate()
                .ifPresent(estimate ->
                        share.record(estimate.value(), Metrics.of(slug).build()));
        rated.record(precision.useful(), with(slug, "useful"));
        rated.record(precision.notUseful(), with(slug, "not_useful"));
        rated.record(precision.missed(), with(slug, "missed"));
    }

    private static Attributes with(String slug, String rating) {
        return Metrics.of(slug).put("watchpost.rating", rating).build();
    }
}
