package dev.watchpost.trigger;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.JsonLimits;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Optional;

/**
 * When an agent or workflow wakes. Immutable, and equal by content. A manual run needs no trigger. For a kind of your
 * own, implement {@link TriggerKind}.
 */
public sealed interface Trigger permits CronTrigger, EventTrigger {
    /**
     * A schedule, such as {@code 0 9 * * 1-5} for weekdays at nine on the zone's clocks.
     *
     * @param expression five fields: minute, hour, day of month, month, day of week
     * @throws InvalidInputException if the expression is malformed or never fires
     */
    static CronTrigger cron(String expression, ZoneId zone) {
        return new CronTrigger(CronExpression.parse(expression), zone);
    }

    /**
     * Every event of a type, such as {@code ticket_updated}.
     *
     * @throws InvalidInputException if the type is blank or longer than 200 characters
     */
    static EventTrigger event(String type) {
        return new EventTrigger(type);
    }

    /**
     * The events that a {@link TriggerKind} finds under these settings.
     *
     * @param kind the name under which the runtime has it, such as {@code poll}
     * @param settings a Jackson object, or a map or record that Jackson can turn into one
     * @throws InvalidInputException if the name is malformed, or the settings are not an object
     */
    static EventTrigger of(String kind, Object settings) {
        return new EventTrigger(Feed.of(kind, JsonLimits.tree("with", settings)));
    }

    /**
     * What this trigger's state is stored under: its name or, without one, readable text made from what it listens
     * for. It is unique within a definition. Editing other triggers, or this one's timings, leaves it as it is.
     */
    String key();

    /** The name that its author gave it. */
    Optional<String> name();

    /** Whether it fires; true by default. */
    boolean enabled();

    /** How long it may stay silent before the operator is told; by default, for ever. */
    Optional<Duration> expectEvery();

    /** This trigger under a name such as {@code morning-scan}, which is then its {@linkplain #key key}. */
    Trigger withName(String name);

    /** This trigger switched on or off. */
    Trigger withEnabled(boolean enabled);

    /** This trigger with an alarm for silence longer than the interval. */
    Trigger withExpectEvery(Duration interval);
}
