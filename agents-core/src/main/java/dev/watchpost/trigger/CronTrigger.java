package dev.watchpost.trigger;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Wakes on a schedule. Made by {@link Trigger#cron}; immutable. */
public final class CronTrigger implements Trigger {
    /** What becomes of the slots that passed while no runtime was up. */
    public enum Missed {
        /** One run makes up for all of them. */
        RUN_ONCE,
        /** They are let go. */
        SKIP
    }

    /** What becomes of a slot that comes while the previous one's run is still going. */
    public enum Overlap {
        /** It is let go. */
        SKIP,
        /** It runs afterwards. */
        QUEUE
    }

    private final CronExpression expression;
    private final ZoneId zone;
    private final Missed missed;
    private final Overlap overlap;
    private final TriggerOptions options;

    CronTrigger(CronExpression expression, ZoneId zone) {
        this(expression, zone, Missed.RUN_ONCE, Overlap.SKIP, TriggerOptions.DEFAULTS);
    }

    private CronTrigger(
            CronExpression expression, ZoneId zone, Missed missed, Overlap overlap, TriggerOptions options) {
        this.expression = expression;
        this.zone = requireNonNull(zone, "zone");
        this.missed = requireNonNull(missed, "missed");
        this.overlap = requireNonNull(overlap, "overlap");
        this.options = options;
    }

    /**
     * The first slot strictly after an instant. A time of day that the clocks jump over fires as they land, and one
     * that they repeat fires the first time only. An interval, such as every hour or every 15 minutes, keeps its pace
     * through both.
     */
    public Instant nextAfter(Instant instant) {
        return expression.nextAfter(instant, zone);
    }

    /** The five fields, in upper case with one space between them. */
    public String expression() {
        return expression.text();
    }

    /** Whose clocks the expression is read on. */
    public ZoneId zone() {
        return zone;
    }

    /** {@link Missed#RUN_ONCE} by default. */
    public Missed missed() {
        return missed;
    }

    /** {@link Overlap#SKIP} by default. */
    public Overlap overlap() {
        return overlap;
    }

    @Override
    public String key() {
        return name().orElseGet(() -> "cron " + expression() + " " + zone.getId());
    }

    @Override
    public Optional<String> name() {
        return Optional.ofNullable(options.name());
    }

    @Override
    public boolean enabled() {
        return options.enabled();
    }

    @Override
    public Optional<Duration> expectEvery() {
        return Optional.ofNullable(options.expectEvery());
    }

    /** This trigger with another rule for missed slots. */
    public CronTrigger withMissed(Missed missed) {
        return new CronTrigger(expression, zone, missed, overlap, options);
    }

    /** This trigger with another rule for overlapping slots. */
    public CronTrigger withOverlap(Overlap overlap) {
        return new CronTrigger(expression, zone, missed, overlap, options);
    }

    @Override
    public CronTrigger withName(String name) {
        return new CronTrigger(expression, zone, missed, overlap, options.withName(name));
    }

    @Override
    public CronTrigger withEnabled(boolean enabled) {
        return new CronTrigger(expression, zone, missed, overlap, options.withEnabled(enabled));
    }

    @Override
    public CronTrigger withExpectEvery(Duration interval) {
        return new CronTrigger(expression, zone, missed, overlap, options.withExpectEvery(interval));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof CronTrigger that && content().equals(that.content());
    }

    @Override
    public int hashCode() {
        return content().hashCode();
    }

    private List<Object> content() {
        return List.of(expression(), zone, missed, overlap, options);
    }

    @Override
    public String toString() {
        return key();
    }
}
